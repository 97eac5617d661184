package terminal

import (
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

const title = "A S T E R O I D S"

func plain() tcell.Style {
	return tcell.StyleDefault.Background(tcell.ColorBlack).Foreground(tcell.ColorSilver)
}

func bright() tcell.Style { return plain().Foreground(tcell.ColorAqua).Bold(true) }

func bar() tcell.Style { return plain().Background(tcell.ColorNavy).Foreground(tcell.ColorWhite) }

// printable drops what a terminal might obey.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

// widthOf counts the columns that text takes, as the screen does.
func widthOf(text string) (columns int) {
	var ruler tcell.CellBuffer
	ruler.Resize(2, 1)
	for text = printable(text); text != ""; {
		rest, width := ruler.Put(0, 0, text, tcell.StyleDefault)
		text, columns = rest, columns+width
	}
	return columns
}

// fit cuts or pads text to so many columns.
func fit(text string, columns int) string {
	letters := []rune(text)
	letters = letters[:min(len(letters), 4*columns)]
	for widthOf(string(letters)) > columns {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + strings.Repeat(" ", columns-widthOf(string(letters)))
}

func (t *terminal) beginFrame() {
	t.screen.Clear()
	t.columns, t.rows = t.screen.Size()
}

// put leaves out text that starts off the screen.
func (t *terminal) put(x, y int, text string, style tcell.Style) {
	if x >= 0 && y >= 0 {
		t.screen.PutStrStyled(x, y, printable(text), style)
	}
}

func (t *terminal) putCentred(x, y int, text string, style tcell.Style) {
	t.put(x-widthOf(text)/2, y, text, style)
}

func (t *terminal) putBar(y int, left, right string) {
	t.put(0, y, strings.Repeat(" ", t.columns), bar())
	t.put(1, y, left, bar())
	if x := t.columns - widthOf(right) - 1; x > widthOf(left)+1 {
		t.put(x, y, right, bar())
	}
}

// showCard shows the title and a few lines, alone.
func (t *terminal) showCard(lines ...string) {
	t.beginFrame()
	top := max((t.rows-len(lines))/2-2, 0)
	t.putCentred(t.columns/2, top, title, bright())
	for i, text := range lines {
		t.put(max((t.columns-widthOf(text))/2, 0), top+2+i, text, plain())
	}
	t.screen.Show()
}
