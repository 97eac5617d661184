package guard

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/morula-engine/morula/net/control"
)

const (
	minSecretLength       = 12
	wrongGuessesPerMinute = 5
)

// ErrWrongSecret and ErrGuessing are why Secrets.Check refuses.
var (
	ErrWrongSecret = errors.New("that is not the right secret")
	ErrGuessing    = errors.New("your address has guessed too often: wait a minute")
)

// Secrets is a set of passwords or tokens, each of which belongs to a name.
type Secrets struct {
	mu    sync.RWMutex
	names []string
	sums  [][sha256.Size]byte
	// loginKeys are slow to make, so each is made when it is first needed.
	loginKeys []func() []byte
	guesses   *Rate[netip.Prefix]
}

// NewSecrets takes the secret of each name.
func NewSecrets(byName map[string]string) (*Secrets, error) {
	s := &Secrets{names: slices.Sorted(maps.Keys(byName)), guesses: NewRate[netip.Prefix](wrongGuessesPerMinute)}
	for _, name := range s.names {
		if name == "" || utf8.RuneCountInString(byName[name]) < minSecretLength {
			return nil, fmt.Errorf("the secret of %.40q must have a name, and at least %d characters", name, minSecretLength)
		}
		sum := sha256.Sum256([]byte(norm.NFC.String(byName[name])))
		if twin := slices.Index(s.sums, sum); twin >= 0 {
			return nil, fmt.Errorf("%.40q and %.40q have the same secret", s.names[twin], name)
		}
		secret := byName[name]
		s.sums, s.loginKeys = append(s.sums, sum), append(s.loginKeys, sync.OnceValue(func() []byte { return control.LoginKey(secret) }))
	}
	return s, nil
}

// Replace takes over the secrets of next, and returns the names whose secret is no longer the same.
func (s *Secrets) Replace(next *Secrets) (revoked []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, name := range s.names {
		if j := slices.Index(next.names, name); j < 0 || next.sums[j] != s.sums[i] {
			revoked = append(revoked, name)
		}
	}
	s.names, s.sums, s.loginKeys = next.names, next.sums, next.loginKeys
	return revoked
}

// Check returns the name that a secret belongs to. After too many wrong guesses an address gets ErrGuessing, even for a right one.
func (s *Secrets) Check(from netip.Addr, secret string) (name string, _ error) {
	sum := sha256.Sum256([]byte(norm.NFC.String(secret)))
	return s.match(from, sum[:], func(i int) []byte { return s.sums[i][:] })
}

// CheckProof is Check for a control.LoginProof of the secret.
func (s *Secrets) CheckProof(from netip.Addr, nonce string, proof []byte) (name string, _ error) {
	if nonce == "" { // Such a proof could be used again.
		return "", ErrWrongSecret
	}
	return s.match(from, proof, func(i int) []byte { return control.LoginProof(s.loginKeys[i](), nonce) })
}

func (s *Secrets) match(from netip.Addr, given []byte, right func(i int) []byte) (name string, _ error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for i := range s.names {
		if subtle.ConstantTimeCompare(given, right(i)) == 1 {
			name = s.names[i]
		}
	}
	switch {
	case !s.guesses.spend(Network(from), name == ""):
		return "", ErrGuessing
	case name == "":
		return "", ErrWrongSecret
	}
	return name, nil
}
