// Package natstest runs a real nats-server on loopback, for tests.
package natstest

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Server is a nats-server with JetStream, which lasts until the test ends.
type Server struct {
	// URL stays the same over restarts.
	URL string
	// Name is that of a node of a cluster.
	Name string

	t            testing.TB
	program, dir string
	port         string
	args         []string
	process      *exec.Cmd
}

// Run starts a server with more arguments. It runs the program that NATS_SERVER names, or
// else the installed one. Outside CI it skips the test if there is none.
func Run(t testing.TB, args ...string) *Server {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("NATS_SERVER"), "nats-server"))
	if err != nil && os.Getenv("NATS_SERVER") != "" {
		t.Fatal(err)
	} else if err != nil {
		program, err = exec.LookPath("/usr/sbin/nats-server") // Debian's is not on a user's PATH.
	}
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("nats-server is not installed")
	} else if err != nil {
		t.Fatal(err)
	}
	s := &Server{t: t, program: program, dir: t.TempDir(), port: "-1", args: args}
	t.Cleanup(s.Kill)
	s.Start()
	return s
}

// Start starts the server again after Kill, with what it had stored.
func (s *Server) Start() {
	s.t.Helper()
	s.process = exec.Command(s.program, append([]string{"--addr", "127.0.0.1", "--port", s.port, "--jetstream", "--store_dir", s.dir}, s.args...)...)
	logs, err := s.process.StderrPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		s.process = nil
		s.t.Fatal(err)
	}
	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(logs, &said)); lines.Scan(); {
		if _, port, found := strings.Cut(lines.Text(), "Listening for client connections on 127.0.0.1:"); found {
			if s.URL == "" {
				s.port, s.URL = port, "nats://127.0.0.1:"+port
			}
			go func() { _, _ = io.Copy(io.Discard, logs) }()
			return
		}
	}
	s.t.Fatalf("nats-server did not start:\n%s", &said)
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Process.Kill()
		_ = s.process.Wait() // Its error is that it was killed.
		s.process = nil
	}
}

// LoseDisk makes a killed server forget all that it had stored.
func (s *Server) LoseDisk() { s.dir = s.t.TempDir() }

// Snapshot copies what a killed server has stored, and returns a function that makes it forget all it stored since.
func (s *Server) Snapshot() (restore func()) {
	dir := s.t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(s.dir)); err != nil {
		s.t.Fatal(err)
	}
	return func() { s.dir = dir }
}
