package ogar

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAHugeHostIsNotRepeatedInEverySkin(t *testing.T) {
	for host, want := range map[string]string{"game.example:8080": "http://game.example:8080/skins/", strings.Repeat("a", 30_000): "/skins/"} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.Host = host
		if got := skinsURL(r); got != want {
			t.Errorf("skins are at %.100s, want %s", got, want)
		}
	}
}
