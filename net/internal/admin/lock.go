package admin

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/morula-engine/morula/net/internal/guard"
)

// Lock keeps strangers, and other sites' pages in the operator's browser, away from the admin address.
type Lock struct {
	// Loopback says that only this machine can reach the address, so metrics and profiles need no token.
	Loopback bool
	// Proxies tell a guess from afar, which is limited, from a local one.
	Proxies guard.Proxies

	token   string
	guesses *guard.Secrets
	refused func(reason string)
}

// NewLock returns a lock that tells refused of each request that it turns away. With no token, it makes a random one.
func NewLock(token string, refused func(reason string)) (lock Lock, err error) {
	lock = Lock{token: cmp.Or(token, rand.Text()), refused: refused}
	lock.guesses, err = guard.NewSecrets(map[string]string{"admin": lock.token})
	return lock, err
}

// Token returns what opens the lock.
func (l Lock) Token() string { return l.token }

// denial is an answer to a request that may not pass.
type denial struct {
	status int
	// reason labels the metric.
	reason, text string
}

// protect asks for the token.
func (l Lock) protect(next http.HandlerFunc) http.HandlerFunc {
	return l.guarded(l.checkToken, func(w http.ResponseWriter, r *http.Request) {
		socket := guard.SocketOf(r.Context())
		socket.Keep() // Otherwise anyone could cut the request short by opening sockets.
		defer socket.Release()
		next(w, r)
	})
}

// protectFromAfar asks for the token unless the request is local. It is for answers that hold no secret and no player's address.
func (l Lock) protectFromAfar(next http.HandlerFunc) http.HandlerFunc {
	withToken, withoutToken := l.protect(next), l.guarded(checkLocal, next)
	return func(w http.ResponseWriter, r *http.Request) {
		// A goroutine dump with debug=2 has each call's arguments, and players' addresses are among them.
		debug := r.URL.Query().Get("debug")
		showsArguments := debug != "" && debug != "0" && debug != "1"
		if !l.Loopback || showsArguments || r.Header.Get("Authorization") != "" {
			withToken(w, r)
		} else {
			withoutToken(w, r)
		}
	}
}

func (l Lock) guarded(check func(*http.Request) *denial, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		denied := &denial{http.StatusForbidden, "admin_cross_site", "another site's page may not use the admin address"}
		if !fromAnotherSite(r) {
			denied = check(r)
		}
		if denied == nil {
			next(w, r)
			return
		}
		l.refused(denied.reason)
		if denied.status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		refuse(w, denied.status, errors.New(denied.text))
	}
}

func (l Lock) checkToken(r *http.Request) *denial {
	// A browser adds no such header by itself, so a page that rebinds its name to this address has no token.
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return &denial{http.StatusUnauthorized, "admin_token", "the admin address needs its token"}
	}
	// All of a machine's users have the loopback address, so a limit on its guesses would let any of them lock the operator out.
	if client := l.Proxies.Client(r); client.IsValid() && !client.IsLoopback() {
		if _, err := l.guesses.Check(client, token); errors.Is(err, guard.ErrGuessing) {
			return &denial{http.StatusTooManyRequests, "guessing", err.Error()}
		}
	}
	if subtle.ConstantTimeCompare([]byte(token), []byte(l.token)) != 1 {
		return &denial{http.StatusUnauthorized, "admin_token", "that is not the admin token"}
	}
	return nil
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

// checkLocal looks at the name that was asked for. After DNS rebinding it is still the other site's.
func checkLocal(r *http.Request) *denial {
	host := (&url.URL{Host: r.Host}).Hostname()
	if guard.Forwarded(r) || !strings.EqualFold(host, "localhost") && !guard.ParseAddress(host).IsLoopback() {
		return &denial{http.StatusForbidden, "admin_not_local", "without its token, the admin address answers only to localhost, and to no proxy"}
	}
	return nil
}
