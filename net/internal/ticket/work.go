// Package ticket implements two checks that a server can require before a join, to make bot floods
// expensive: a proof of work, and a pass, which is a JWT signed by the operator's site.
package ticket

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/morula-engine/morula/net/control"
)

const (
	// MaxBits is the most zero bits that a server may ask for, and that a client will solve for. Each bit doubles the work.
	MaxBits    = 24
	nonceBytes = 16
)

// NewChallenge returns a challenge for one connection, so that no proof can be made early or used twice.
func NewChallenge(zeroBits int) *control.Challenge {
	nonce := make([]byte, nonceBytes)
	_, _ = rand.Read(nonce) // It never fails.
	return &control.Challenge{Nonce: nonce, Bits: uint32(zeroBits)}
}

// Proves reports whether proof answers the challenge.
func Proves(challenge *control.Challenge, proof uint32) bool {
	var message [nonceBytes + 4]byte
	copy(message[:], challenge.GetNonce())
	binary.BigEndian.PutUint32(message[nonceBytes:], proof)
	sum := sha256.Sum256(message[:])
	return uint32(bits.LeadingZeros32(binary.BigEndian.Uint32(sum[:]))) >= challenge.GetBits()
}

// Solve returns the smallest proof that answers the challenge.
func Solve(ctx context.Context, challenge *control.Challenge) (uint32, error) {
	if challenge.GetBits() > MaxBits || len(challenge.GetNonce()) != nonceBytes {
		return 0, fmt.Errorf("the server asks for %d bits of work on %d bytes: a client does up to %d on %d",
			challenge.GetBits(), len(challenge.GetNonce()), MaxBits, nonceBytes)
	}
	const looksEvery = 1 << 12
	for proof := range uint32(math.MaxUint32) {
		if Proves(challenge, proof) {
			return proof, nil
		}
		if proof%looksEvery == 0 && ctx.Err() != nil {
			return 0, fmt.Errorf("proof of work: %w", ctx.Err())
		}
	}
	return 0, errors.New("the server's challenge has no answer")
}
