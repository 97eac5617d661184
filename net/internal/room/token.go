package room

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/net/control"
)

// A resume token is the room's name, a key that lasts as long as the seat, and then a random part and a serial number
// that each welcome replaces, so that a token works once. A save may be older than the latest welcome, so it has only
// the key's hash and the serial number, and takes any token that is at least as new.

const randomLength = 26 // That of rand.Text.

func splitToken(token string) (key string, serial uint64) {
	_, secret, _ := strings.Cut(token, control.TokenMark)
	serial, _ = strconv.ParseUint(secret[min(len(secret), 2*randomLength):], 10, 32) // A token with none is the oldest.
	return secret[:min(len(secret), randomLength)], serial
}

// HashSeat returns what a Snapshot knows a resume token by.
func HashSeat(token string) SeatHash {
	key, _ := splitToken(token)
	return sha256.Sum256([]byte(key))
}

// renewToken takes the token that the member resumed with, or nothing for a newcomer.
func (m *member) renewToken(old string) {
	key, serial := splitToken(old)
	if old == "" {
		key = rand.Text()[:randomLength]
	}
	m.mu.Lock()
	m.priorToken = old
	m.mu.Unlock()
	m.tokenSerial = serial + 1
	m.token = fmt.Sprintf("%s%s%s%s%d", m.room.Name, control.TokenMark, key, rand.Text()[:randomLength], m.tokenSerial)
	m.seatHash = HashSeat(m.token)
}

// findSeat returns the member whom a token resumes, or nil.
func (r *Room) findSeat(token string) *member {
	hash := HashSeat(token)
	for _, m := range r.members {
		if m.seatHash == hash && m.accepts(token) {
			return m
		}
	}
	return nil
}

func (m *member) accepts(token string) bool {
	if m.token == "" { // A restored member has none until they are back.
		_, serial := splitToken(token)
		return serial >= m.tokenSerial
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	is := func(known string) bool { return subtle.ConstantTimeCompare([]byte(known), []byte(token)) == 1 }
	return is(m.token) || m.away() && is(m.priorToken) // The welcome may have been lost with the connection.
}
