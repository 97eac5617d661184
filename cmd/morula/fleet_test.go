//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/client"
)

// nextPort keeps tests that run together from being given the same ports.
var nextPort atomic.Int32

// freePorts returns the first of a run of free ports, below those that the system hands out.
func freePorts(t *testing.T, count int) int {
	for port, free := 20_000+os.Getpid()%100*100+int(nextPort.Add(10)), 0; port < 32_000; port++ {
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err != nil {
			free = 0
			continue
		}
		listener.Close()
		if free++; free == count {
			return port - count + 1
		}
	}
	t.Fatal("there are no free ports")
	return 0
}

func TestTheFleetScriptGoesOnWithoutOneServer(t *testing.T) {
	t.Parallel()
	_, onPath := exec.LookPath("nats-server")
	if _, err := exec.LookPath("/usr/sbin/nats-server"); err != nil && onPath != nil && os.Getenv("CI") == "" {
		t.Skip("nats-server is not installed")
	}
	port, data := freePorts(t, 6), t.TempDir()
	script := exec.Command("./fleet.sh", os.Args[0], data, "--mode", "ffa", "--set", "BOTS=0")
	script.Env, script.Stderr = slices.Concat(command(t).Env, []string{"PATH=" + os.Getenv("PATH"), fmt.Sprint("PORT=", port)}), t.Output()
	lines := bufio.NewScanner(sure(script.StdoutPipe()))
	if err := script.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = script.Process.Signal(os.Interrupt)
		if err := script.Wait(); err != nil {
			t.Errorf("after Ctrl-C: %v", err)
		}
	}()
	var first int
	for lines.Scan() && !strings.HasPrefix(lines.Text(), "Gateway") {
		_, _ = fmt.Sscanf(lines.Text(), "Server 1: pid %d", &first)
	}
	if first <= 0 {
		t.Fatal("the script named no pid")
	}
	if err := syscall.Kill(first, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	// The first server is seen to be gone when only the second is listed.
	gateway := fmt.Sprint("http://127.0.0.1:", port)
	for deadline := time.Now().Add(time.Minute); syscall.Kill(first, 0) == nil || len(sure(client.Rooms(t.Context(), gateway))) != 1; time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the gateway does not list one server")
		}
	}
	sure(client.Dial(t.Context(), gateway, client.Options{})).Leave()
	morula(t, 0, "ctl", "--admin", fmt.Sprint("127.0.0.1:", port+5), "help")
	sure(os.Stat(filepath.Join(data, "gateway", "records.db")))
}

func TestAGatewayKeepsItsTotalsOnDiskUnlessToldNotTo(t *testing.T) {
	t.Parallel()
	absent := sure(net.Listen("tcp", "127.0.0.1:0")) // A NATS that never answers.
	defer absent.Close()
	go func() {
		for conn, err := absent.Accept(); err == nil; conn, err = absent.Accept() {
			conn.Close()
		}
	}()
	folder := filepath.Join(testHome(t), "gateway")
	for _, c := range []struct{ cache, want string }{{"off", "memory"}, {"", folder}} {
		gateway := command(t, "gateway", "--listen", "127.0.0.1:0", "--nats", absent.Addr().String(), "--cache="+c.cache)
		said := bufio.NewReader(sure(gateway.StdoutPipe()))
		if err := gateway.Start(); err != nil {
			t.Fatal(err)
		}
		line, _ := said.ReadString('\n')
		_ = gateway.Process.Kill()
		_ = gateway.Wait()
		if _, err := os.Stat(filepath.Join(folder, "records.db")); !strings.Contains(line, c.want) || (err == nil) != (c.cache == "") {
			t.Errorf("--cache=%s says %q, and its file: %v", c.cache, line, err)
		}
	}
}
