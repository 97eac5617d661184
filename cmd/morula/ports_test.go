//go:build unix && !solaris

package main

import (
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/morula-engine/morula/net/client"
)

// sharedPort returns a port that nothing but a server with --reuse-port can take while the test runs.
// Its socket does not accept, so it is closed by release once that server is up.
func sharedPort(t *testing.T) (port int, release func() error) {
	options := net.ListenConfig{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) { sure(0, unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_REUSEPORT, 1)) })
	}}
	listener, err := options.Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().(*net.TCPAddr).Port, listener.Close
}

func TestEachOfOgarXsEntriesHasItsPortAndMayShareIt(t *testing.T) {
	first, releaseFirst := sharedPort(t)
	second, releaseSecond := sharedPort(t)
	entry := `{"env": {"OGARX_MODE": "default/virus", "OGARX_SERVER": %q, "OGARX_PORT": %d, "OGARX_ENDPOINT": "play", "OGARX_TOKEN": "t"}}`
	config := file(t, "config.json", fmt.Sprintf("["+entry+","+entry+"]", "one", first, "two", second))
	if _, logs := morula(t, 1, "serve", "--listen", "127.0.0.1:0", "--admin", "off", "--config", config); !strings.Contains(logs, "in use") {
		t.Errorf("without --reuse-port: %s", logs)
	}
	url, stop := serve(t, "--config", config, "--reuse-port", "--set", "VIRUS_COUNT=0")
	_, _ = releaseFirst(), releaseSecond()

	for name, port := range map[string]int{"one": first, "two": second} {
		c, err := client.Dial(t.Context(), fmt.Sprint("http://127.0.0.1:", port), client.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if c.Leave(); c.Room().Name != name {
			t.Errorf("the port of %s leads to %s", name, c.Room().Name)
		}
		_ = c.Close()
	}
	get(t, fmt.Sprint("http://127.0.0.1:", second, "/restart/t"))
	get(t, url+"/restart/t")
	logs := stop(os.Interrupt)
	if strings.Count(logs, `route" room=one`) != 1 || strings.Count(logs, `route" room=two`) != 2 {
		t.Errorf("a room's port should restart that room, and another port both:\n%s", logs)
	}
}
