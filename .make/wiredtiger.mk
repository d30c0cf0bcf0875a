KNOWN ?= conformance/wiredtiger-937f0758.known
ON_WIREDTIGER = --wiredtiger "$(WIREDTIGER)" --known "$(KNOWN)"

.PHONY: wiredtiger

wiredtiger: build ## Compare a build of WiredTiger (WIREDTIGER=its folder, KNOWN=its known differences, CALLS=n)
	@test -n "$(WIREDTIGER)" || { echo "Name the build: make wiredtiger WIREDTIGER=path" >&2; exit 2; }
	$(EPOCHAL) run $(ON_WIREDTIGER) spec/scenarios spec/findings
	$(MVN) test -Dtest=WiredTigerBuildTest -Dsurefire.failIfNoSpecifiedTests=false \
	  -Dwiredtiger.build="$$(realpath "$(WIREDTIGER)")" -Dwiredtiger.known="$$(realpath "$(KNOWN)")"
	$(EPOCHAL) conform $(ON_WIREDTIGER) --budget $(or $(CALLS),20000)
