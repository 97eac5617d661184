package main

import (
	"strings"
	"testing"
)

func TestPlayRefusesABadAddressAndAPipe(t *testing.T) {
	if _, logs := morula(t, statusBadInput, "play", "--url", "localhost"); !strings.Contains(logs, "want an address such as") {
		t.Errorf("logged %q", logs)
	}
	if _, logs := morula(t, statusFailed, "play", "--url", "http://127.0.0.1:1"); !strings.Contains(logs, "needs a terminal") {
		t.Errorf("logged %q", logs)
	}
}
