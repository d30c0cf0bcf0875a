PREFIX ?= $(HOME)/.local
INSTALLED = $(DESTDIR)$(PREFIX)
PACKAGED := conformance/target/package

.PHONY: install uninstall package test-install

install: build ## Install the epochal command under PREFIX (default: ~/.local)
	mkdir -p "$(INSTALLED)/bin" "$(INSTALLED)/share/epochal" "$(INSTALLED)/share/bash-completion/completions"
	install -m 644 $(JAR) "$(INSTALLED)/share/epochal/epochal.jar"
	install -m 755 conformance/src/main/sh/epochal "$(INSTALLED)/bin/epochal"
	$(EPOCHAL) completion > "$(INSTALLED)/share/bash-completion/completions/epochal"

uninstall: ## Remove what install put under PREFIX
	rm -f "$(INSTALLED)/bin/epochal" "$(INSTALLED)/share/bash-completion/completions/epochal"
	rm -rf "$(INSTALLED)/share/epochal"

package: build ## Pack what install installs as conformance/target/epochal.tar.gz
	rm -rf $(PACKAGED)
	$(MAKE) install DESTDIR= PREFIX=$(PACKAGED)/epochal
	tar -czf conformance/target/epochal.tar.gz -C $(PACKAGED) epochal

test-install: ## Install the last commit from a clone, from a package and as libraries, and use each
	conformance/src/it/test-install.sh
