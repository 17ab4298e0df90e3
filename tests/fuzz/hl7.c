#include "tests/fuzz/findings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_findings(FORMAT_HL7, data, size);
}
