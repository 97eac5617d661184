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

func TestSkinsAreUnderAProxysPrefixOnTheSameHost(t *testing.T) {
	for prefix, want := range map[string]string{
		"/":                         "/skins/",
		"/play":                     "/play/skins/",
		"/games/play/":              "/games/play/skins/",
		"/my%20game":                "/my%20game/skins/",
		"//other.example":           "/other.example/skins/",
		"@other.example":            "/@other.example/skins/",
		`\other.example`:            "/%5Cother.example/skins/",
		"/logout?#":                 "/logout%3F%23/skins/",
		"/%2e%2e/..":                "/skins/",
		"/%":                        "/skins/",
		strings.Repeat("a", 30_000): "/skins/",
	} {
		r := httptest.NewRequest(http.MethodGet, "http://game.example/", nil)
		r.Header.Set("X-Forwarded-Prefix", prefix)
		if got := skinsURL(r); got != "http://game.example"+want {
			t.Errorf("under %.100s, skins are at %.100s, want %s", prefix, got, want)
		}
	}
}
