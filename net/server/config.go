package server

import (
	"log/slog"
	"net"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/net/store"
)

// MaxRooms bounds the rooms of a server, copies and players' own included.
const MaxRooms = hub.MaxRooms

// Config describes a server. All but Rooms may be left out.
type Config struct {
	// Rooms are open from the start. The first that is listed is where a client goes that names none.
	Rooms []Room
	// Reload reads the config again, for the command of that name. The server takes its Rooms, Site, PlayerRooms,
	// Webhooks, SkinDir, Staff.Moderators and Staff.ChatFilter.
	Reload func() (Config, error)

	Site        Site
	PlayerRooms PlayerRooms
	Webhooks    []Webhook

	Access Access
	Ticket Ticket
	Staff  Staff
	Hooks  Hooks

	// Store keeps leaderboards, bans and players' data. If nil, it is a store.Memory. Package sqlite keeps them on disk.
	Store store.Store
	// Protocols are spoken beside Morula's own. Package ogar has one.
	Protocols []Protocol
	// Cluster, if set, makes the server one of many behind a Gateway. Package fleet has one.
	Cluster Cluster

	// Threads is how many one room uses at once. If it is 0, a room takes every core while its ticks are long. It does not change what happens in a world.
	Threads int
	// Seed starts every world, unless it is 0: then each gets a random one.
	Seed uint64
	// SaveDir, if set, keeps the rooms through restarts and crashes. It is this server's alone: Serve
	// waits until the process that had it has saved its rooms there, and then restores them.
	SaveDir string
	// UDP, if set, is the socket for play over UDP, which Serve otherwise opens itself. Serve closes it.
	UDP net.PacketConn
	// SkinDir holds pictures that players may wear, beside the built-in ones.
	SkinDir string
	// RecordDir gets an input log of each world, which package replay reads.
	RecordDir string
	// RecordMaxBytes bounds the logs in RecordDir: the oldest are deleted. It is 5 GB if 0.
	RecordMaxBytes int64
	// Lag makes the network worse, to try out netcode: a round trip such as
	// "150ms", or a list such as "delay=150ms,jitter=20ms,stall=1s,every=10s".
	Lag string
	// Logger is slog.Default() if nil.
	Logger *slog.Logger
}

// Room is an open world or, for a game with matches, a lobby. When it is full,
// players overflow into copies of it.
type Room struct {
	Name string
	// Title is what players see in place of the name: any text of up to 64 characters.
	Title string
	// An Unlisted room is reached only by its name. One with a Password asks for it. Quick match leads to neither.
	Unlisted bool
	Password string
	Game     core.Definition
	// Mode is empty for the game's first.
	Mode string
	// Settings are changes to the mode's.
	Settings core.Values
	// Port and Endpoint say which room a client gets that names none: the one on the port and at the path that it dialled.
	Port     int
	Endpoint string
}

// Ticket is what a newcomer must bring, against floods from many addresses. If both kinds are set, either will do.
type Ticket struct {
	// WorkBits asks for proof of work, which our clients give unseen: about two to this power hashes, up to 24.
	WorkBits int
	// PassKey asks for a JWT from the operator's site, with the audience "morula", a subject and an
	// expiry. It is a PEM public key, or a shared secret of at least 32 bytes.
	PassKey []byte
}

// Staff says who runs the server, and keeps its chat in order. A secret has at least 12 characters.
type Staff struct {
	// AdminToken opens the admin address. If it is empty, the server makes one: see Server.AdminToken.
	AdminToken string
	// Moderators has each one's password, by name. They log in from the chat.
	Moderators map[string]string
	// ChatFilter holds phrases that no chat line, name or title may have.
	ChatFilter []string
}

// Protocol is a plug-in for clients that speak another protocol.
type Protocol interface {
	protocol.Protocol
	// Attach is called once, by New. It may keep the server, and add routes to it.
	Attach(*Server) error
}
