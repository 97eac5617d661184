package room

import (
	"cmp"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/replay"
)

// Options apply to all of a server's rooms. Any may be left out. The functions
// are called on rooms' goroutines, several at once, and must not block.
type Options struct {
	// Threads is how many one room uses at once. If it is 0, a room uses all cores for as long as its ticks are long.
	Threads int
	// Seed starts every world, unless it is 0: then each gets a random one.
	Seed uint64
	// Skins are the names that a profile may have.
	Skins []string
	// Filter holds phrases that no chat line, name or title may have.
	Filter []string
	// RecordDir gets an input log for each world.
	RecordDir string
	// RecordMaxBytes bounds the logs there. It is replay.DefaultFolderBytes if 0.
	RecordMaxBytes int64
	// ReserveFile is asked before each input log is opened. The release follows its closing.
	ReserveFile func() (release func(), ok bool)
	// Muted returns the refusal for someone who may not chat, or nil.
	Muted func(Identity) *control.Problem
	// Report hears of the end of each life, round and match.
	Report func(Outcome)
	// Joined hears of each new member, and Left of each whose seat is freed.
	Joined, Left func(Person)
	// HoldPlace counts a restored seat against the limits on players, and returns the way to free it, or nil.
	HoldPlace func(Identity) (release func())
	// Checkpoint is given each room's snapshot every second or two, and nil when the room has closed. It must Release each.
	Checkpoint func(room string, s *Snapshot)
	// SavePlayer queues the data that a game keeps for the player with this Identity.Key.
	SavePlayer func(game, key string, data []byte) error

	Logger  *slog.Logger
	Metrics *metric.Registry
}

// Shared is the state that a server's rooms have in common. It may be used from any goroutine.
type Shared struct {
	Options
	// Draining keeps matches from starting.
	Draining atomic.Bool
	// Edition rises whenever a room's line in the directory changes.
	Edition atomic.Uint64
	// Epoch is the time from which rooms count.
	Epoch time.Time

	scratch     replicate.Scratch
	gameScratch workerpool.FreeLists
	snapshots   snapshotPool
	text        atomic.Pointer[allowedText]
	site        atomic.Pointer[Site]
	parties     partyIndex
	metrics     *metricVectors
	logs        *replay.Folder // Nil if nothing is recorded.
	// people counts the people and bots there have been, to give each an id.
	people     atomic.Uint64
	presence   presence
	departed   departed
	background sync.WaitGroup
	// trials has what is known of each set of settings that a world was built with.
	trials sync.Map
}

// NewShared registers the rooms' metrics.
func NewShared(options Options) *Shared {
	options.Logger = cmp.Or(options.Logger, slog.Default())
	s := &Shared{Options: options, Epoch: time.Now(), metrics: newMetricVectors(options.Metrics)}
	s.SetText(options.Skins, options.Filter)
	s.SetSite(Site{})
	if options.RecordDir != "" {
		s.logs = replay.NewFolder(options.RecordDir, options.RecordMaxBytes)
	}
	return s
}

// allowedText says what players may choose and write.
type allowedText struct {
	skins  []string
	filter chat.Filter
}

// SetText replaces Options.Skins and Options.Filter.
func (s *Shared) SetText(skins, filter []string) {
	s.text.Store(&allowedText{skins, chat.NewFilter(filter)})
}

// Site is what the operator has chosen for all rooms.
type Site struct {
	// MOTD has the lines that greet a newcomer, and BotNames replace the built-in ones.
	MOTD, BotNames []string
	// NoPlayerRooms keeps players from making rooms. Otherwise Bounds, by game, limit their choices,
	// and MaxPlayerWorlds, unless it is 0, the open worlds among them.
	NoPlayerRooms   bool
	Bounds          map[string]Bounds
	MaxPlayerWorlds int
}

// Site returns the latest site.
func (s *Shared) Site() *Site { return s.site.Load() }

// SetSite replaces it. Bots keep the names that they have.
func (s *Shared) SetSite(site Site) {
	s.site.Store(&site)
	s.Edition.Add(1)
}

// ReserveNumbers keeps the ids up to highest for restored people. It comes before any room has a member.
func (s *Shared) ReserveNumbers(highest uint64) { s.people.Store(max(s.people.Load(), highest)) }

// Wait returns once the input logs of rooms that have ended are written.
func (s *Shared) Wait() { s.background.Wait() }

func (s *Shared) threads() int {
	return cmp.Or(s.Threads, min(runtime.GOMAXPROCS(0), runtime.NumCPU()))
}

func (s *Shared) now() time.Duration { return time.Since(s.Epoch) }

func (s *Shared) muted(who Identity) *control.Problem {
	if s.Muted == nil {
		return nil
	}
	return s.Muted(who)
}
