# `make run` needs only Go. The other targets use Node 20, Chromium, qemu-user,
# nats-server, Python and a C compiler. Tests that lack one are skipped, except when CI is set.

LINT_VERSION := 2.12.2
GOLANGCI_LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
BENCHSTAT ?= go run golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da

# Such as: make run ARGS="--mode mega", make bench BENCH=Cull, make profile WORKLOAD=mega,
# make dist PLATFORMS=linux/arm64
ARGS ?=
BENCH ?= .
COUNT ?= 6
WORKLOAD ?= omega

# One package at a time, so that tests with real sockets are not starved of CPU.
GO_TEST := go test -p 1 -timeout 20m
# The kernels' users only compute, once the load generator's tests are left out.
KERNEL_TEST := go test -timeout 20m -short -skip '^(Test|Example)Load'
SOLVER := ./core/cells/internal/solver
# The packages whose results could depend on the CPU.
KERNEL_USERS := ./asm ./pool ./quadtree ./core/... ./bench ./net/replay ./net/internal/wire
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
CC_NAME = $(firstword $(shell go env CC))
CHROMIUM ?= $(firstword $(foreach name,chromium-headless-shell chromium chromium-browser google-chrome,$(shell command -v $(name))) chromium)
PYTHON ?= python3
HAS_PYTHON = $(if $(shell $(PYTHON) -c "import gymnasium, pytest, mypy, ruff" 2>/dev/null && echo yes),$(CC_NAME),python-with-gymnasium-pytest-mypy-and-ruff)
WHEEL_PYTHON = $(if $(or $(CI),$(shell command -v $(CC_NAME) >/dev/null && $(PYTHON) -c "import pip" 2>/dev/null && echo yes)),$(PYTHON))
NPM := npm --prefix net/web
NODE_MODULES := net/web/node_modules/.package-lock.json

# $(call with,PROGRAM,COMMAND) runs COMMAND, or skips it outside CI if PROGRAM is missing.
with = $(if $(or $(CI),$(shell command -v $(1))),$(2),@echo "$@: skipped, since $(1) is not installed")

.NOTPARALLEL:
.PHONY: run fleet web python test test-go test-race test-cgo test-neon test-no-avx2 test-client test-browser \
	test-python test-ecosystem lint lint-go lint-client lint-python dist test-dist bench profile npm-packages

run:
	go run ./cmd/morula serve $(ARGS)

fleet:
	go build -o out/morula ./cmd/morula
	@cmd/morula/fleet.sh out/morula out/fleet $(ARGS)

web: $(NODE_MODULES)
	$(NPM) run build

python:
	CGO_ENABLED=1 go build -buildmode=c-shared -trimpath -buildvcs=false -o cmd/python/morula/libmorula.so ./cmd/python/library

npm-packages:
	$(call with,npm,@$(MAKE) --silent $(NODE_MODULES))

$(NODE_MODULES): net/web/package-lock.json
	$(NPM) ci --no-audit --no-fund

test: test-go test-cgo test-neon test-no-avx2 test-client test-browser test-python

test-go:
	go build ./...
	$(GO_TEST) ./...

# Building first uses every core. The long runs of these packages have one goroutine, and are ten times as slow here or more.
SLOW_WITH_RACE := ./core/cells ./bench ./net/sqlite
test-race: export GORACE := atexit_sleep_ms=0
test-race:
	go build -race ./...
	go test -timeout 20m -race -short $(SLOW_WITH_RACE)
	$(GO_TEST) -race $(filter-out $(shell go list $(SLOW_WITH_RACE)),$(shell go list ./...))

test-cgo:
	$(call with,$(CC_NAME),CGO_ENABLED=1 $(KERNEL_TEST) -tags cgokernels $(KERNEL_USERS))

test-neon:
	$(call with,qemu-aarch64,CGO_ENABLED=0 GOARCH=arm64 $(KERNEL_TEST) -exec qemu-aarch64 $(KERNEL_USERS))

test-no-avx2:
	$(call with,qemu-x86_64,CGO_ENABLED=0 GOARCH=amd64 $(KERNEL_TEST) -exec "qemu-x86_64 -cpu Nehalem" $(KERNEL_USERS))

test-client: npm-packages
	$(call with,npm,$(NPM) test)

test-browser: npm-packages
	$(call with,$(if $(shell command -v npm),$(CHROMIUM),npm),$(NPM) run e2e)

test-python:
	$(call with,$(HAS_PYTHON),$(MAKE) --silent python && cd cmd/python && $(PYTHON) -m pytest -q)

# It needs pettingzoo, stable-baselines3, matplotlib and moviepy, which are too big for CI.
test-ecosystem: python
	cd cmd/python && $(PYTHON) -m pytest -q tests/ecosystem/test_libraries.py tests/test_adapters.py

lint: lint-go lint-client lint-python

lint-python:
	$(call with,$(HAS_PYTHON),cd cmd/python && $(PYTHON) -m ruff check && $(PYTHON) -m ruff format --diff && $(PYTHON) -m mypy)

lint-go:
	@gofmt -l . | awk '{ print "needs gofmt: " $$0 } END { exit NR > 0 }'
	go mod tidy -diff
	go vet ./...
	GOARCH=arm64 go vet ./asm $(SOLVER) ./net/internal/wire
	$(call with,$(CC_NAME),CGO_ENABLED=1 go vet -tags cgokernels ./asm ./internal/kernel/... $(SOLVER))
	$(GOLANGCI_LINT) run

lint-client: $(NODE_MODULES)
	$(NPM) run check
	rm -rf out/bundle && mkdir -p out && cp -R net/web/dist out/bundle
	$(NPM) run build
	@diff -rq out/bundle net/web/dist || { echo "The bundle was stale. It is built now: commit net/web/dist."; exit 1; }

dist:
	rm -rf out/dist
	$(if $(WHEEL_PYTHON),,@echo "$@: no wheel, since that needs a C compiler and Python with pip")
	PYTHON=$(WHEEL_PYTHON) go run ./cmd/morula/internal/dist out/dist $(PLATFORMS)

test-dist: dist
	PYTHON=$(PYTHON) .ci/check-release out/dist

bench:
	@mkdir -p out
	@echo "Timing the kernels into out/kernels.txt"
	go test -p 1 ./asm $(SOLVER) $(if $(shell command -v $(CC_NAME)),-tags cgokernels) -run '^$$' -bench '$(BENCH)' \
		-benchtime 30ms -count $(COUNT) > out/kernels.txt || { cat out/kernels.txt; exit 1; }
	$(BENCHSTAT) -col /kernels out/kernels.txt

profile:
	go build -o out/morula ./cmd/morula
	out/morula bench $(WORKLOAD) --cpuprofile out/cpu.pprof --memprofile out/heap.pprof
	go tool pprof -top -nodecount 20 out/cpu.pprof
	@echo "To explore: go tool pprof -http localhost:0 out/cpu.pprof (or out/heap.pprof)"
