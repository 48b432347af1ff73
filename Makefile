VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LINT_VERSION := 2.15.0
LINT_LOCAL := bin/golangci-lint-$(LINT_VERSION)/golangci-lint
LINT = $(if $(filter $(LINT_VERSION),$(shell golangci-lint version --short 2>/dev/null)),golangci-lint,$(LINT_LOCAL))

.PHONY: build demo test lint soak bench dist clean z3 cvc5

build:
	scripts/build $(VERSION) bin/dm4f

demo: z3 build
	bin/dm4f check examples

test: z3 cvc5 lint
	go test ./...

lint:
	@unformatted=$$(gofmt -l .) || exit 1; \
	if [ -n "$$unformatted" ]; then echo "Run gofmt -w on:"; echo "$$unformatted"; exit 1; fi
	go vet ./...
	@[ $(LINT) = golangci-lint ] || $(MAKE) --no-print-directory --silent $(LINT_LOCAL)
	$(LINT) run

soak: z3 cvc5
	go test ./internal/soak -run TestSoak -timeout 0 -cases 100000

bench: z3
	go run ./internal/bench

dist:
	scripts/dist $(VERSION)

clean:
	rm -rf bin dist

z3 cvc5:
	@scripts/need-solver $@

# The linter stays out of go.mod, so that its dependencies are not ours.
$(LINT_LOCAL):
	@echo "Installing golangci-lint $(LINT_VERSION) into $(@D)."
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
