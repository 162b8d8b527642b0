# Bash's completion, which `make install` puts where bash-completion looks for it.

COMPLETION = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/gftune

.PHONY: install-completion uninstall-completion

install: install-completion
uninstall: uninstall-completion

install-completion:
	install -D -m 644 tuner/completion.sh "$(COMPLETION)"

uninstall-completion:
	rm -f "$(COMPLETION)"
