package session

import "time"

// The limits on one connection, whatever its protocol. docs/operating.md lists them too.
const (
	// HelloTimeout is the time allowed for a request's head, and then for the hello.
	HelloTimeout = 10 * time.Second
	// WorkTimeout is the time allowed for a proof of work.
	WorkTimeout = 30 * time.Second
	// IdleTimeout ends a connection on which nothing arrives, not even a pong.
	IdleTimeout = 60 * time.Second
	// StallTimeout ends a connection that has read nothing for so long.
	StallTimeout = 30 * time.Second
	// PingEvery is the time between measurements of the round trip.
	PingEvery = time.Second
	// RarePingEvery takes its place in a running game whose inputs only set a course.
	RarePingEvery = 5 * time.Second
	// MaxMessageBytes bounds one message from a client.
	MaxMessageBytes = 4096
	// MessagesPerSecond bounds all messages.
	MessagesPerSecond = 250
	// MessageBurst lets an honest client's inputs through after a stall of half a minute.
	MessageBurst = 2000
	// RequestsPerSecond bounds the messages that are not inputs or pongs.
	RequestsPerSecond = 10
	// RequestBurst is how many of those may come at once.
	RequestBurst = 60
	// GameMessagesPerSecond bounds a game's own messages, apart from those.
	GameMessagesPerSecond = 30
	// GameMessageBurst is how many of those may come at once.
	GameMessageBurst = 120
	// CloseTimeout is the time that a client gets to answer a goodbye, and a request to finish when the server stops.
	CloseTimeout = time.Second
	// RestartTimeout replaces CloseTimeout in a restart, where every player waits for the slowest.
	RestartTimeout = 100 * time.Millisecond
	// MaxHeaderBytes bounds the head of an HTTP request.
	MaxHeaderBytes = 32 << 10
)
