//go:build unix

package natstest

import "syscall"

// Freeze stops the server but leaves its connections open, as when its machine loses power.
func (s *Server) Freeze() {
	if err := s.process.Process.Signal(syscall.SIGSTOP); err != nil {
		s.t.Error(err)
	}
}
