//go:build !unix || solaris

package main

import (
	"errors"
	"syscall"
)

func sharePort(_, _ string, _ syscall.RawConn) error {
	return errors.New("this system has no SO_REUSEPORT, which --reuse-port needs")
}
