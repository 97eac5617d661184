//go:build !linux && !darwin

package ws

import "errors"

const hasDirectCalls, canPoll = false, false

func setWakeBytes(uintptr, int) {}

func limitUnsent(uintptr) {}

func tryRead(uintptr, []byte) (int, error) { return 0, errors.ErrUnsupported }

func tryWrite(uintptr, []byte) (int, error) { return 0, errors.ErrUnsupported }
