package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/morula-engine/morula/cmd/cli/internal/handover"
)

// The control socket is a Unix socket beside the saved rooms, which only the server's user and root can reach.
// It takes one request for each connection. The two ends may be of different releases.
const (
	// askUpgrade is answered once the new binary has passed its check, and askReady once the rooms are open.
	askUpgrade, askReady = "upgrade", "ready"
	// askSockets is answered with the sockets. Then askStop is answered once the rooms are saved.
	askSockets, askStop = "sockets", "stop"

	// controlTimeout bounds the wait for an answer.
	controlTimeout = 2 * maxUpgradeTimeout
)

// controlMessage is a JSON object: a request, or a reply.
type controlMessage struct {
	Ask   string `json:"ask,omitempty"`
	Error string `json:"error,omitempty"`
}

type controlConn struct{ *net.UnixConn }

func (c *controlConn) read(timeout time.Duration) (message controlMessage, err error) {
	if err = c.SetReadDeadline(time.Now().Add(timeout)); err == nil {
		err = json.NewDecoder(c).Decode(&message)
	}
	return message, err
}

// write leaves it to the next read to notice that the other end has gone.
func (c *controlConn) write(message controlMessage) {
	text, _ := json.Marshal(message) // Strings always encode.
	_, _ = c.Write(text)
}

// reply ends the connection.
func (c *controlConn) reply(err error) {
	var message controlMessage
	if err != nil {
		message.Error = err.Error()
	}
	c.write(message)
	_ = c.Close()
}

func (in *instance) controlPath() string { return in.saveDir + ".sock" }

// withSocketPath calls use with a name for the path that fits a socket's address, which holds about 100 bytes.
func withSocketPath(path string, use func(string) error) error {
	const maxBytes = 100
	if len(path) <= maxBytes || runtime.GOOS != "linux" {
		return use(path)
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), filepath.Base(path)))
}

func dialControl(path, ask string) (conn *controlConn, _ error) {
	err := withSocketPath(path, func(name string) error {
		opened, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: name, Net: "unix"})
		conn = &controlConn{opened}
		return err
	})
	if err != nil {
		return nil, err
	}
	conn.write(controlMessage{Ask: ask})
	return conn, nil
}

// listenControl is called with the public port in hand, so a socket that is in the way is a dead server's.
func (in *instance) listenControl() {
	if in.saveDir == "" || in.flags.CheckUpgrade || handover.Unsupported() != nil {
		return
	}
	path := in.controlPath()
	listener, err := in.sockets.ListenUnix(func() (listener net.Listener, err error) {
		_ = os.Remove(path) // If it stays, listening fails.
		err = withSocketPath(path, func(name string) (err error) {
			listener, err = net.Listen("unix", name)
			return err
		})
		if err == nil {
			listener.(*net.UnixListener).SetUnlinkOnClose(false) // A successor may have it by then.
			err = os.Chmod(path, 0o600)
		}
		return listener, err
	})
	if err != nil {
		in.log.Warn("only SIGUSR2 can upgrade this server", "error", err)
		return
	}
	in.control, in.file.Control, in.closers = listener.(*net.UnixListener), path, append(in.closers, listener)
}

// removeControl spares backups a file that cannot be copied.
func (in *instance) removeControl() {
	if in.control != nil {
		_ = os.Remove(in.controlPath()) // The next server removes it otherwise.
	}
}

// nextRequest waits for a connection to the control socket, for a signal, or for the end of ctx.
// It accepts only while it waits, so that no connection is taken from a successor.
func (in *instance) nextRequest(ctx context.Context, signals <-chan os.Signal) (conn *controlConn, signalled bool) {
	accepted := make(chan *controlConn, 1)
	if in.control != nil {
		_ = in.control.SetDeadline(time.Time{})
		go func() { accepted <- in.acceptControl() }()
	}
	select {
	case conn = <-accepted:
		return conn, false
	case <-signals:
		signalled = true
	case <-ctx.Done():
	}
	if in.control != nil {
		_ = in.control.SetDeadline(time.Now())
		if late := <-accepted; late != nil {
			late.reply(errors.New("the server is busy with a signal"))
		}
	}
	return nil, signalled
}

// acceptControl outlasts a shortage of descriptors. It returns nil at the deadline.
func (in *instance) acceptControl() *controlConn {
	for ; ; time.Sleep(100 * time.Millisecond) {
		if conn, err := in.control.AcceptUnix(); err == nil {
			return &controlConn{conn}
		} else if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, net.ErrClosed) {
			return nil
		}
	}
}

// askForUpgrade returns once the new binary serves.
func askForUpgrade(file adminFile) error {
	if err := handover.Unsupported(); err != nil {
		return err
	} else if file.Control == "" {
		return errNoSavedRooms
	}
	for _, ask := range []string{askUpgrade, askReady} {
		conn, err := dialControl(file.Control, ask)
		var reply controlMessage
		if err == nil {
			reply, err = conn.read(controlTimeout)
			_ = conn.Close()
		}
		if err != nil {
			return fmt.Errorf("the server did not answer, and its log may say why: %w", err)
		} else if reply.Error != "" {
			return fmt.Errorf("the upgrade failed, and the server goes on as it was: %s", reply.Error)
		}
	}
	return nil
}
