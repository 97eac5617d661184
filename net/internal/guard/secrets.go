package guard

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"unicode/utf8"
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

// Secrets are passwords or tokens, each of which stands for a name.
type Secrets struct {
	names   []string
	sums    [][sha256.Size]byte
	guesses *Rate[netip.Prefix]
}

// NewSecrets takes the secret of each name.
func NewSecrets(byName map[string]string) (*Secrets, error) {
	s := &Secrets{names: slices.Sorted(maps.Keys(byName)), guesses: NewRate[netip.Prefix](wrongGuessesPerMinute)}
	for _, name := range s.names {
		if name == "" || utf8.RuneCountInString(byName[name]) < minSecretLength {
			return nil, fmt.Errorf("the secret of %.40q must have a name, and at least %d characters", name, minSecretLength)
		}
		sum := sha256.Sum256([]byte(byName[name]))
		if twin := slices.Index(s.sums, sum); twin >= 0 {
			return nil, fmt.Errorf("%.40q and %.40q have the same secret", s.names[twin], name)
		}
		s.sums = append(s.sums, sum)
	}
	return s, nil
}

// Check returns whose secret this is. An address that has guessed too often is not told even that.
func (s *Secrets) Check(from netip.Addr, secret string) (name string, _ error) {
	sum := sha256.Sum256([]byte(secret))
	for i := range s.sums {
		if subtle.ConstantTimeCompare(sum[:], s.sums[i][:]) == 1 {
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
