package server

import (
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/store"
)

// Cluster is a game server's part in a group of them, to which gateways send players. Its
// counterpart in a Gateway is a Placer. Package fleet has both. Its methods are called from any goroutine.
type Cluster interface {
	// Start is called once the rooms are open. It does not block. From then on state describes the server.
	Start(state func() ClusterState)
	// Admit checks that a hello was sent here by a gateway, and says which guest it is from, unless
	// it is a resume. It turns the names in the hello's destination into the server's own.
	Admit(*control.Hello) (store.GuestIdentity, *control.Problem)
	// Key returns the key of the cluster's guest tokens, or nil while it is not known.
	Key() store.Key
	// Welcome turns the room's name and the resume token in a welcome into those that the cluster knows. It does not block.
	Welcome(*control.Welcome)
	// Listing returns the cluster's rooms for the waiting room, or nil to show the server's own.
	// It does not block, and returns the same directory until there is a change.
	Listing() *control.Directory
	// Close is called when Serve ends, after the last results have reached the store, even if Start never was.
	Close()
}

// ClusterState is what a cluster needs to know of a server. The caller may change it.
type ClusterState struct {
	// Directory has the unlisted rooms too, which the public must not be shown.
	Directory *control.Directory
	Waiting   *control.RoomInfo
	// Parties has, by control.PartyHash, when each party's latest member joined.
	Parties map[string]time.Time
	// Draining says that the server should be sent no new players.
	Draining bool
}

func (s *Server) clusterState() ClusterState {
	return ClusterState{Directory: s.hub.Directory(), Waiting: s.hub.WaitingRoom(), Parties: s.hub.Parties(), Draining: s.notReady() != ""}
}

// localGuests identifies guests on a server that is in no cluster.
type localGuests struct{ store.Store }

func (g localGuests) Admit(hello *control.Hello) (guest store.GuestIdentity, _ *control.Problem) {
	if hello.GetResume() == "" {
		guest = g.Key().Guest(hello.GetGuest())
	}
	return guest, nil
}

func (localGuests) Welcome(*control.Welcome) {}
