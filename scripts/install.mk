# Installing and packaging. The programs find their data from their own place, so PREFIX is free.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
PROGRAMS := bedside $(if $(HAVE_FIT_LIBS),bedside-fit)
DATA = $(shell find forms models -type f)
PAGES = $(notdir $(wildcard man/*.[157]))
page_path = share/man/man$(subst .,,$(suffix $(1)))/$(1)
COMPLETIONS := share/bash-completion/completions
RELEASE := bedside-$(VERSION)

.PHONY: install uninstall dist deb

install: all
	install -D -m 755 -t "$(ROOT)/bin" $(addprefix $(BUILD)/,$(PROGRAMS))
	@for file in $(DATA); do install -D -m 644 $$file "$(ROOT)/share/bedside/$$file" || exit; done
	@$(foreach page,$(PAGES),install -D -m 644 man/$(page) "$(ROOT)/$(call page_path,$(page))" &&) :
	@for name in $(PROGRAMS); do install -D -m 644 scripts/completion.bash "$(ROOT)/$(COMPLETIONS)/$$name" || exit; done
	install -D -m 644 -t "$(ROOT)/share/doc/bedside" README.md LICENSE

# Histories, configuration and locally installed models are elsewhere, and stay.
uninstall:
	rm -f $(foreach name,bedside bedside-fit,"$(ROOT)/bin/$(name)" "$(ROOT)/$(COMPLETIONS)/$(name)")
	@rm -f $(foreach page,$(PAGES),"$(ROOT)/$(call page_path,$(page))")
	rm -rf "$(ROOT)/share/doc/bedside"
	@for file in $(DATA); do rm -f "$(ROOT)/share/bedside/$$file"; done
	@[ ! -d "$(ROOT)/share/bedside" ] || find "$(ROOT)/share/bedside" -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(RELEASE).tar.gz --transform 's,^,$(RELEASE)/,' --sort=name --owner=0 --group=0 \
		Makefile README.md LICENSE .ci .clang-format .clang-tidy forms man models scripts src tests ui

deb:
	@scripts/need-packages $(FIT_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory -j$(JOBS) install DESTDIR=$(BUILD)/deb/debian/bedside PREFIX=/usr
	@scripts/build-deb $(BUILD)/deb $(VERSION)
