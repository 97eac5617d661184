package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/morula-engine/morula/cmd/cli/internal/handover"
)

// settleTime is how long the last connection that a retiring server accepted gets to take its seat. Play goes on meanwhile.
const settleTime = time.Second

// upgrades is the part of an instance that replaces it, or that replaces its predecessor.
type upgrades struct {
	// executable is where the next binary will be.
	executable string
	// inherited says that this program was started by an upgrade.
	inherited, noHangup bool
	// predecessor is the connection to a server whose sockets were taken over with --reuse-port.
	predecessor *controlConn
	// next is set once an upgrade is certain, and successor once a takeover is.
	next      *handover.State
	successor *controlConn

	stops chan os.Signal
	// terminated says that the operator wants the server to end, and so not to be replaced.
	terminated atomic.Bool
	// handingOver says that the sockets will outlive this server.
	handingOver atomic.Bool
}

// takeRequests runs upgrades and takeovers one at a time. After one succeeds, further requests wait in the socket for the next server.
func (in *instance) takeRequests(ctx context.Context, stop func(), signals <-chan os.Signal) {
	// A command is answered only once the rooms are open.
	if _, err := in.host.Command(ctx, "help"); err != nil {
		return
	}
	for in.next == nil && in.successor == nil {
		conn, signalled := in.nextRequest(ctx, signals)
		var err error
		switch {
		case conn != nil:
			err = in.answer(ctx, conn)
		case signalled:
			err = in.upgrade(ctx)
		default:
			return
		}
		if err != nil {
			in.log.Error("the upgrade failed, and this server goes on", "error", err)
		}
	}
	in.handingOver.Store(true)
	in.retire(ctx)
	stop()
}

func (in *instance) answer(ctx context.Context, conn *controlConn) (err error) {
	switch request, _ := conn.read(time.Second); request.Ask {
	case askUpgrade:
		err = in.upgrade(ctx)
	case askSockets:
		if err = in.giveSockets(ctx, conn); err == nil {
			return nil
		}
	}
	conn.reply(err)
	return err
}

func (in *instance) duplicateSockets() (handover.State, error) {
	if in.saveDir == "" {
		return handover.State{}, errNoSavedRooms
	}
	return in.sockets.Duplicate(handover.State{AdminToken: in.file.Token, SaveDir: in.saveDir, NoHangup: in.noHangup})
}

var errNoSavedRooms = errors.New("this server saves no rooms, so an upgrade would end every game: it needs a data folder, and a port other than 0")

// upgrade has the new binary check that it can take over. Nothing changes unless it can.
func (in *instance) upgrade(ctx context.Context) error {
	state, err := in.duplicateSockets()
	if err != nil {
		return err
	}
	in.log.Info("upgrading", "binary", in.executable)
	if err := handover.Check(ctx, in.flags.UpgradeTimeout, state, in.executable, append(os.Args[1:len(os.Args):len(os.Args)], "--check-upgrade")...); err != nil {
		state.Close()
		return err
	}
	in.next = &state
	return nil
}

// giveSockets lends the sockets to another process, and waits until that is ready to serve.
func (in *instance) giveSockets(ctx context.Context, conn *controlConn) error {
	state, err := in.duplicateSockets()
	if err != nil {
		return err
	}
	defer state.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := handover.Send(conn.UnixConn, state); err != nil {
		return err
	}
	if _, err := conn.read(in.flags.UpgradeTimeout); err != nil {
		return fmt.Errorf("the process that was to take over did not get ready: %w", err)
	}
	in.log.Info("another process takes over")
	in.successor = conn
	return nil
}

// retire stops accepting, so that newcomers wait in the sockets for the next server, and lets those who are joining finish.
func (in *instance) retire(ctx context.Context) {
	groups := []*listenerGroup{in.public}
	if in.admin != nil {
		groups = append(groups, in.admin)
	}
	for _, group := range groups {
		_ = group.pause() // The copies keep the sockets open in any case.
	}
	for _, group := range groups {
		select {
		case <-time.After(time.Until(group.lastAccept.Load().Add(settleTime))):
		case <-ctx.Done():
		}
	}
}

// finish is the last thing that serve does, after the rooms are saved and the store is closed.
func (in *instance) finish() error {
	if in.next == nil || in.terminated.Load() || len(in.stops) > 0 {
		in.published.withdraw()
		if in.successor != nil {
			in.successor.reply(nil)
		}
		return nil
	}
	in.published.markUpgrading()
	return handover.Exec(in.executable, *in.next)
}

// findPredecessor takes the sockets of a server that is running on the same address and data folder, if --reuse-port allows.
// Until unlock, other such processes wait, so that two that start together do not both think that they are the first.
func (in *instance) findPredecessor() (unlock func(), _ error) {
	if !in.flags.ReusePort || in.saveDir == "" || in.inherited {
		return func() {}, nil
	}
	lock := flock.New(in.saveDir + ".start")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	unlock = func() { _ = lock.Unlock() } // The end of the process unlocks it too.
	conn, err := dialControl(in.controlPath(), askSockets)
	if _, absent := errors.AsType[*net.OpError](err); absent {
		return unlock, nil
	}
	if err == nil {
		_ = conn.SetReadDeadline(time.Now().Add(controlTimeout)) // If that fails, so does the read.
		err = in.sockets.Receive(conn.UnixConn)
	}
	if err != nil {
		unlock()
		return nil, fmt.Errorf("take over from the server on this port: %w", err)
	}
	in.predecessor = conn
	return unlock, nil
}

// replacePredecessor tells it to stop, and waits until it has saved its rooms or died.
func (in *instance) replacePredecessor() error {
	in.sockets.CloseUnclaimed()
	if in.predecessor == nil {
		return nil
	}
	defer in.predecessor.Close()
	in.predecessor.write(controlMessage{Ask: askStop})
	if reply, _ := in.predecessor.read(controlTimeout); reply.Error != "" {
		return errors.New(reply.Error)
	}
	return nil
}
