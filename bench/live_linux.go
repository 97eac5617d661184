package bench

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Live runs a server on one core, with its data kept, and its players on the others. It prints the
// server's CPU time for each update, beside what the kernel alone takes for an update's read and write.
func Live(ctx context.Context, out io.Writer, o LiveOptions) error {
	if err := o.validate(); err != nil {
		return inputError{err}
	}
	serverCore, otherCores, err := splitCores()
	if err != nil {
		return err
	}
	floor, err := timeFloor(ctx, o.Players, o.Duration/2, serverCore, otherCores)
	if err != nil {
		return fmt.Errorf("time the kernel: %w", err)
	}
	dir, err := os.MkdirTemp("", "live")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	server, url, err := o.startServer(ctx, dir, serverCore)
	if err != nil {
		return err
	}
	load, busy, err := o.play(ctx, dir, url, server.Process.Pid, otherCores)
	_ = server.Process.Kill() // Its data is about to be deleted.
	if _ = server.Wait(); err != nil {
		return fmt.Errorf("%w\nthe server said: %s", err, server.Stderr)
	}
	us := 1e6 * busy / (float64(load.Connected) * load.UpdatesPerSecond)
	return liveReport{
		Players: o.Players, Rooms: o.Rooms, UsPerUpdate: rounded(us), FloorUs: rounded(floor), Ratio: rounded(us / floor), CorePercent: rounded(100 * busy),
		PeakMB:           server.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10,
		UpdatesPerSecond: rounded(load.UpdatesPerSecond), LatePercent: rounded(load.LatePercent), Dropped: load.Dropped + o.Players - load.Connected,
	}.print(out, o.JSON)
}

// splitCores returns the first core that this process may use, and the others.
func splitCores() (first, others unix.CPUSet, _ error) {
	if err := unix.SchedGetaffinity(0, &others); err != nil {
		return first, others, err
	} else if others.Count() < 2 {
		return first, others, inputError{errors.New("timing a live server needs two cores: one for it, and one for its players")}
	}
	core := 0
	for !others.IsSet(core) {
		core++
	}
	first.Set(core)
	others.Clear(core)
	return first, others, nil
}

// onCores runs work on a thread that may use only these cores. So may any process that it starts.
func onCores(cores unix.CPUSet, work func() error) <-chan error {
	done := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // The thread ends with the goroutine.
		if err := unix.SchedSetaffinity(0, &cores); err != nil {
			done <- err
		} else {
			done <- work()
		}
	}()
	return done
}

func (o LiveOptions) startServer(ctx context.Context, dir string, core unix.CPUSet) (_ *exec.Cmd, url string, _ error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	address := listener.Addr().String()
	config, _ := json.Marshal(map[string]any{"rooms": []map[string]any{{"game": o.Game, "mode": o.Mode, "count": o.Rooms}}}) // It is plain data.
	if err := errors.Join(listener.Close(), os.WriteFile(filepath.Join(dir, "rooms.json"), config, 0o600)); err != nil {
		return nil, "", err
	}
	args := []string{"serve", "--listen", address, "--admin", "off", "--config", "rooms.json", "--data", "data"}
	for _, setting := range o.Set {
		args = append(args, "--set", setting)
	}
	if url = "http://" + address; o.TLS {
		if err := writeCertificate(filepath.Join(dir, certificateFile)); err != nil {
			return nil, "", err
		}
		url, args = "https://"+address, append(args, "--tls-cert", certificateFile, "--tls-key", certificateFile)
	}
	server := exec.CommandContext(ctx, o.Program, args...)
	server.Dir, server.Stderr = dir, new(bytes.Buffer)
	if err := <-onCores(core, server.Start); err != nil {
		return nil, "", err
	}
	for deadline := time.Now().Add(loadDialTimeout); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			_ = conn.Close()
			break
		}
	}
	return server, url, nil
}

const certificateFile = "loopback.pem"

// writeCertificate writes a key, and its own certificate for the loopback address.
func writeCertificate(path string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	about := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().AddDate(0, 0, 1)}
	certificate, signErr := x509.CreateCertificate(rand.Reader, about, about, key.Public(), key)
	secret, keyErr := x509.MarshalPKCS8PrivateKey(key)
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: secret})...)
	return errors.Join(signErr, keyErr, os.WriteFile(path, both, 0o600))
}

// play runs the load, and returns its report with the share of a core that the server took after the warm-up.
func (o LiveOptions) play(ctx context.Context, dir, url string, server int, cores unix.CPUSet) (report LoadReport, busy float64, _ error) {
	warmUp := o.Duration / 2
	load := exec.CommandContext(ctx, o.Program, "load", "--json", "--url", url, "--players", strconv.Itoa(o.Players), "--duration", (warmUp + o.Duration).String())
	var printed bytes.Buffer
	load.Stdout, load.Env = &printed, append(os.Environ(), "SSL_CERT_FILE="+filepath.Join(dir, certificateFile))
	progress, err := load.StderrPipe()
	if err == nil {
		err = <-onCores(cores, load.Start)
	}
	if err != nil {
		return report, 0, err
	}
	lines := bufio.NewReader(progress)
	joined, _ := lines.ReadString('\n') // Its first line comes once all have joined, or none could.
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, lines)
		close(ended)
	}()
	sample := func(after time.Duration) (time.Time, time.Duration) {
		select {
		case <-time.After(after):
		case <-ended:
		}
		return time.Now(), cpuTime(int32(^server<<3 | 2)) // That is how Linux names another process's clock.
	}
	start, before := sample(warmUp)
	end, after := sample(o.Duration * 95 / 100)
	<-ended
	if err := load.Wait(); err != nil {
		return report, 0, fmt.Errorf("the load: %w: %s", err, strings.TrimSpace(joined))
	}
	if err := json.Unmarshal(printed.Bytes(), &report); err != nil || report.UpdatesPerSecond == 0 {
		return report, 0, errors.Join(err, errors.New("the players got no updates"))
	}
	return report, (after - before).Seconds() / end.Sub(start).Seconds(), nil
}

// cpuTime is 0 for a process that has ended.
func cpuTime(clock int32) time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(clock, &t)
	return time.Duration(t.Nano())
}
