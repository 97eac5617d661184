package server

import (
	"context"
	"encoding/base64"

	"github.com/morula-engine/morula/net/internal/room"
)

// Mover is a Cluster that can move rooms from a server that drains (the giver) to another (the taker).
// Both need a Config.SaveDir.
//
// Each move has one claim, which either side can win, once and for good. A side puts its copy of the room
// aside on its own disk before the claim can be won, and restores that copy only if it has won.
type Mover interface {
	// CanMove reports whether some server seems able to take rooms.
	CanMove(ctx context.Context) bool
	// Offer chooses a taker, stores the room for it, and opens a claim. It does not tell the taker.
	// It passes over those who have declined such a room, and fails when nobody is left.
	Offer(ctx context.Context, room MovingRoom) (Move, error)
	// Invite asks the taker to take the room. It returns nil if the taker has won the claim.
	// After an error, only Claim can tell who has.
	Invite(ctx context.Context, move Move) error
	// Claim tries to win a move's claim for one side, and says who has it.
	// After an error either side may have it, so the caller asks again.
	Claim(ctx context.Context, id string, side Side) (Claim, error)
	// Receive is called once, before Start, by a server that can take rooms. Take is then called for
	// each invitation, and returns nil only if it has won the claim.
	Receive(take func(ctx context.Context, id string, room MovingRoom) error)
}

// Side is a server's part in a move.
type Side string

const (
	// Giver is the server that had the room.
	Giver Side = "giver"
	// Taker is the server that it was offered to.
	Taker Side = "taker"
	// Nobody has a claim that the cluster has lost. Neither side may restore the room, since the other might have.
	Nobody Side = "nobody"
)

// Claim is the outcome of a move.
type Claim struct {
	Owner Side
	// URL is the taker's WebSocket.
	URL string
}

// Move is one offer of a room to one server.
type Move struct {
	// ID is unique, and has only letters and digits.
	ID string
	// URL is the taker's WebSocket.
	URL string
}

// MovingRoom is a saved room, with what a cluster needs to know of it.
type MovingRoom struct {
	// Name is the giver's own for it. A private room keeps it.
	Name string `json:"name"`
	// Like is the name of the operator's room that it is, or copies.
	Like    string `json:"like"`
	Game    string `json:"game"`
	Mode    string `json:"mode"`
	Private bool   `json:"private,omitempty"`
	// Seats has the SeatHash of each player's resume token.
	Seats []string `json:"seats,omitempty"`
	// Lives are the ids of those under way. The taker's store must learn which the giver's has counted.
	Lives []string `json:"-"`
	Save  []byte   `json:"save"`
}

// SeatHash names a seat without revealing its resume token.
func SeatHash(token string) string { return shortSeatHash(room.HashSeat(token)) }

func shortSeatHash(hash room.SeatHash) string { return base64.RawURLEncoding.EncodeToString(hash[:12]) }
