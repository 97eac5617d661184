package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/morula-engine/morula/net/server"
)

// takeCommands runs each line of standard input. The server outlives the end of that.
func takeCommands(ctx context.Context, host *server.Server) {
	keepRunningInBackground()
	lines := bufio.NewScanner(backgroundReader{os.Stdin})
	for lines.Scan() && ctx.Err() == nil {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		if answer, err := host.Command(ctx, lines.Text()); err != nil {
			fmt.Fprintln(os.Stderr, err)
		} else {
			fmt.Println(answer)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		fmt.Fprintln(os.Stderr, "standard input has a line far too long for a command, and is read no further")
	}
}

// backgroundReader waits while its terminal belongs to another job.
type backgroundReader struct{ io.Reader }

func (r backgroundReader) Read(into []byte) (int, error) {
	for {
		if n, err := r.Reader.Read(into); !errors.Is(err, syscall.EIO) {
			return n, err
		}
		time.Sleep(time.Second)
	}
}
