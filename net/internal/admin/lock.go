package admin

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/morula-engine/morula/net/internal/guard"
)

// Lock keeps strangers, and other sites' pages in the operator's browser, away from the admin address.
type Lock struct {
	token   *guard.Secrets // Nil if there is none.
	refused func(reason string)
}

// NewLock returns a lock that tells refused of each request that it turns away. The token may be empty.
func NewLock(token string, refused func(reason string)) (lock Lock, err error) {
	if lock.refused = refused; token != "" {
		lock.token, err = guard.NewSecrets(map[string]string{"admin": token})
	}
	return lock, err
}

// Suits refuses an address that others can reach, unless there is a token.
func (l Lock) Suits(address net.Addr) error {
	if tcp, ok := address.(*net.TCPAddr); ok && l.token == nil && !tcp.IP.IsLoopback() {
		return fmt.Errorf("the admin address %s is not on loopback, so it needs a token", address)
	}
	return nil
}

func (l Lock) protect(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		status, reason, err := l.check(r)
		if err == nil {
			next(w, r)
			return
		}
		l.refused(reason)
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		refuse(w, status, err)
	}
}

func (l Lock) check(r *http.Request) (status int, reason string, _ error) {
	if fromAnotherSite(r) {
		return http.StatusForbidden, "admin_cross_site", errors.New("another site's page may not use the admin address")
	}
	if l.token == nil {
		if !isLocal(r) {
			return http.StatusForbidden, "admin_not_local", errors.New("with no token, the admin address answers only to localhost, and to no proxy")
		}
		return 0, "", nil
	}
	// A browser adds no such header by itself, so a page that rebinds its name to this address has no token.
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return http.StatusUnauthorized, "admin_token", errors.New("the admin address needs its token")
	}
	switch _, err := l.token.Check(guard.ParseAddress(r.RemoteAddr), token); {
	case errors.Is(err, guard.ErrGuessing):
		return http.StatusTooManyRequests, "guessing", err
	case err != nil:
		return http.StatusUnauthorized, "admin_token", errors.New("that is not the admin token")
	}
	return 0, "", nil
}

// fromAnotherSite covers reads too, unlike http.CrossOriginProtection: even a profile that nobody sees costs time.
func fromAnotherSite(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" {
		return site != "same-origin" && site != "none"
	}
	origin := r.Header.Get("Origin")
	from, err := url.Parse(origin)
	return origin != "" && (err != nil || !strings.EqualFold(from.Host, r.Host))
}

// isLocal looks at the name that was asked for. After DNS rebinding it is still the other site's.
func isLocal(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	forwarded := r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded")+r.Header.Get("X-Real-Ip") != ""
	return !forwarded && (strings.EqualFold(host, "localhost") || guard.ParseAddress(host).IsLoopback())
}
