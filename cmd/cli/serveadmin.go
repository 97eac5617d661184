package cli

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"os"

	"golang.org/x/term"
)

// listenAdmin takes any free port if the default one is taken, so that a second server still starts.
func (in *instance) listenAdmin() error {
	const anyPort = "127.0.0.1:0"
	address := in.flags.Admin
	switch {
	case address == off:
		in.file.URL = off
		return nil
	case address == "" && in.sockets.Has(anyPort):
		address = anyPort
	}
	admin, err := listen(in.sockets, "--admin", cmp.Or(address, defaultAdmin))
	if err != nil && address == "" {
		in.log.Warn("the admin address is on another port", "taken", defaultAdmin)
		admin, err = listen(in.sockets, "--admin", anyPort)
	}
	if err != nil {
		return err
	}
	if in.file.URL = urlOf(admin); !admin.Addr().(*net.TCPAddr).IP.IsLoopback() {
		in.file.URL = in.flags.Access.urlOf(admin)
	}
	in.admin = newListenerGroup(admin)
	in.closers = append(in.closers, in.admin)
	return nil
}

// publish lets ctl find the server.
func (in *instance) publish() {
	if in.admin == nil && in.control == nil {
		return
	}
	var err error
	if in.published, err = in.file.publish(); err != nil {
		in.log.Warn("ctl cannot find this server's token", "error", err, "fix", "set "+homeVariable+" to a writable folder, or pass --admin-token-file to both")
	}
}

// showAdminLink prints the token only to a person. A pipe or a file may be a log that
// others read, and so is the terminal of a container, whose first process this would be.
func showAdminLink(file adminFile, log *slog.Logger) {
	if term.IsTerminal(int(os.Stdout.Fd())) && os.Getpid() != 1 {
		fmt.Println("Its admin page is at", file.link())
	} else {
		log.Info("for a link that opens the admin page, run: " + file.Program + " ctl --admin " + file.URL + " --link")
	}
}
