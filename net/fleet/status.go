package fleet

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// Keys in the bucket of rooms start with one of these.
const (
	serverPrefix  = "server."
	gatewayPrefix = "gateway."
)

// serverMark joins a room's name, or a resume token, to the id of its server. Neither can hold one.
const serverMark = "@"

// status is a server's entry in the bucket.
type status struct {
	// Instance is new at each start, so that a restart does not make used tickets good again.
	Instance string `json:"instance"`
	// Socket is the address of its WebSocket.
	Socket       string `json:"socket"`
	Region       string `json:"region,omitempty"`
	Players      int    `json:"players"`
	Capacity     int    `json:"capacity"`
	Waiting      uint32 `json:"waiting"`
	WaitingSeats uint32 `json:"waitingSeats"`
	Draining     bool   `json:"draining,omitempty"`
	// TakesRooms says that it answers invitations to take a room.
	TakesRooms bool `json:"takesRooms,omitempty"`
	// Parties has, by control.PartyHash, when each party's latest member joined, in Unix milliseconds.
	Parties map[string]int64 `json:"parties,omitempty"`
	// Directory is a control.Directory in its binary form, with the fleet's names for the rooms.
	Directory []byte `json:"directory"`
}

// idOf names a server after its address, so that it keeps its name, and its rooms their links, over a restart.
func idOf(socket string) string { return shortHash(socket) }

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5]))
}

// socketOf returns the WebSocket of the server whose page is at an address.
func socketOf(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return "", fmt.Errorf("the address for players is %.200q: it must be like https://eu1.example.com or http://203.0.113.7:8080", address)
	}
	return (&url.URL{Scheme: strings.Replace(u.Scheme, "http", "ws", 1), Host: u.Host, Path: "/"}).JoinPath(u.Path, "ws").String(), nil
}

func checkRegion(region string) error {
	if !regexp.MustCompile(`^[a-z0-9-]{0,32}$`).MatchString(region) {
		return fmt.Errorf("the region is %.64q: it must be up to 32 lower-case letters, digits and dashes", region)
	}
	return nil
}

// split takes the server's id, if there is one, off a room's name or a resume token.
func split(name string) (local, server string) {
	local, server, _ = strings.Cut(name, serverMark)
	return local, server
}
