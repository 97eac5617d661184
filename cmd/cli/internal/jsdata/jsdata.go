// Package jsdata reads a JavaScript module that exports only data, and never runs it.
//
// It knows literals, constants, arithmetic, Math's plain functions, process.env with
// || and ??, Object.seal and Object.freeze. Values have the types that encoding/json gives them.
package jsdata

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// maxBytes bounds a module, and so the depth of its expressions.
const maxBytes = 256 << 10

// Read returns what the module, which errors call name, exports. A statement or an
// object's property that is code is left out, and skipped says so for each.
func Read(name string, text []byte, getenv func(string) string) (exports any, skipped []error, _ error) {
	if len(text) > maxBytes {
		return nil, nil, fmt.Errorf("%s is larger than the limit of %d KiB", name, maxBytes>>10)
	}
	tree, err := js.Parse(parse.NewInputString(string(text)), js.Options{})
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		return nil, nil, fmt.Errorf("%s:%d:%d: %s", name, syntax.Line, syntax.Column, syntax.Message)
	} else if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	m := module{constants: mathConstants(), getenv: getenv}
	for _, statement := range tree.List {
		if err := m.statement(statement); err != nil {
			m.skipped = append(m.skipped, fmt.Errorf("a statement is skipped: %w", err))
		}
	}
	if m.exports == nil {
		if len(m.skipped) > 0 {
			return nil, nil, fmt.Errorf("%s exports no data: %w", name, m.skipped[len(m.skipped)-1])
		}
		return nil, nil, fmt.Errorf("%s exports nothing: it needs module.exports = {...}", name)
	}
	return m.exports, m.skipped, nil
}

type module struct {
	constants map[string]any
	exports   any
	getenv    func(string) string
	skipped   []error
}

func (m *module) statement(statement js.IStmt) (err error) {
	switch s := statement.(type) {
	case *js.EmptyStmt, *js.DirectivePrologueStmt, *js.Comment:
		return nil
	case *js.VarDecl:
		for _, binding := range s.List {
			name, ok := binding.Binding.(*js.Var)
			if !ok || binding.Default == nil {
				return notData(s)
			}
			value, err := m.value(binding.Default)
			if err != nil {
				return err
			}
			m.constants[nameOf(name)] = value
		}
		return nil
	case *js.ExportStmt:
		if s.Default {
			m.exports, err = m.value(s.Decl)
			return err
		}
	case *js.ExprStmt:
		if set, ok := s.Value.(*js.BinaryExpr); ok && set.Op == js.EqToken && nameOf(set.X) == "module.exports" {
			m.exports, err = m.value(set.Y)
			return err
		}
	}
	return notData(statement)
}

func (m *module) value(expression js.IExpr) (any, error) {
	switch e := expression.(type) {
	case *js.GroupExpr:
		return m.value(e.X)
	case *js.LiteralExpr:
		return literal(e)
	case *js.TemplateExpr:
		if e.Tag == nil && len(e.List) == 0 {
			return unquote(e.Tail)
		}
	case *js.Var, *js.DotExpr:
		if value, ok := m.constants[nameOf(e)]; ok {
			return value, nil
		}
		if dot, ok := e.(*js.DotExpr); ok && nameOf(dot.X) == "process.env" {
			return m.variable(dot.Y.String()), nil
		}
	case *js.ArrayExpr:
		return m.list(e)
	case *js.ObjectExpr:
		return m.object(e), nil
	case *js.UnaryExpr:
		return m.calculate(e, "unary"+e.Op.String(), e.X)
	case *js.BinaryExpr:
		if e.Op == js.OrToken || e.Op == js.NullishToken {
			return m.fallback(e)
		}
		return m.calculate(e, e.Op.String(), e.X, e.Y)
	case *js.CallExpr:
		return m.call(e)
	}
	return nil, notData(expression)
}

func (m *module) variable(name string) any {
	if value := m.getenv(name); value != "" {
		return value
	}
	return nil
}

// fallback works out a || b, or a ?? b.
func (m *module) fallback(e *js.BinaryExpr) (any, error) {
	first, err := m.value(e.X)
	if err == nil && (first == nil || e.Op == js.OrToken && (first == false || first == 0.0 || first == "")) {
		return m.value(e.Y)
	}
	return first, err
}

func (m *module) list(e *js.ArrayExpr) (_ any, err error) {
	items := make([]any, len(e.List))
	for i, item := range e.List {
		if item.Spread || item.Value == nil {
			return nil, notData(e)
		}
		if items[i], err = m.value(item.Value); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// object keeps the last of a repeated key, as JavaScript does.
func (m *module) object(e *js.ObjectExpr) any {
	members := map[string]any{}
	for _, property := range e.List {
		value, err := m.value(property.Value)
		if property.Name == nil || property.Name.IsComputed() {
			more, ok := value.(map[string]any)
			if !ok || !property.Spread {
				m.skipped = append(m.skipped, fmt.Errorf("a property is skipped: %w", notData(property)))
				continue
			}
			maps.Copy(members, more)
			continue
		}
		key := strings.Trim(string(property.Name.Literal.Data), `"'`)
		if err != nil {
			m.skipped = append(m.skipped, fmt.Errorf("%s is skipped: %w", key, err))
			continue
		}
		members[key] = value
	}
	return members
}

func (m *module) call(e *js.CallExpr) (any, error) {
	var arguments []js.IExpr
	for _, argument := range e.Args.List {
		if argument.Rest {
			return nil, notData(e)
		}
		arguments = append(arguments, argument.Value)
	}
	name := nameOf(e.X)
	if (name == "Object.seal" || name == "Object.freeze") && len(arguments) == 1 {
		return m.value(arguments[0])
	}
	if (name == "Number" || name == "parseInt" || name == "parseFloat") && len(arguments) > 0 {
		return m.number(name == "parseInt", arguments[0])
	}
	return m.calculate(e, name, arguments...)
}

// number converts a variable's text. For one that is no number it gives nil, which || treats as it would NaN.
func (m *module) number(whole bool, argument js.IExpr) (number any, _ error) {
	value, err := m.value(argument)
	if parsed, notNumber := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64); notNumber == nil {
		if number = parsed; whole {
			number = math.Trunc(parsed)
		}
	}
	return number, err
}

// nameOf spells a name such as Math.PI, and gives "" for any other expression.
func nameOf(expression js.IExpr) string {
	switch e := expression.(type) {
	case *js.Var:
		return string(e.Name())
	case *js.DotExpr:
		if owner, ok := e.X.(*js.Var); ok {
			return nameOf(owner) + "." + e.Y.String()
		}
	}
	return ""
}

func literal(e *js.LiteralExpr) (any, error) {
	switch e.TokenType {
	case js.StringToken:
		return unquote(e.Data)
	case js.TrueToken, js.FalseToken:
		return e.TokenType == js.TrueToken, nil
	case js.NullToken:
		return nil, nil
	}
	if whole, err := strconv.ParseUint(string(e.Data), 0, 64); err == nil {
		return float64(whole), nil
	}
	if number, err := strconv.ParseFloat(strings.ReplaceAll(string(e.Data), "_", ""), 64); err == nil {
		return number, nil
	}
	return nil, notData(e)
}

// unquote reads a string in any of the three quotes, with the escapes that Go shares.
func unquote(quoted []byte) (any, error) {
	inner := string(quoted[1 : len(quoted)-1])
	inner = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, `\'`, `'`, "\\`", "`", `\/`, `/`, `\$`, `$`, `\x`, `\u00`, "\n", `\n`).Replace(inner)
	text, err := strconv.Unquote(`"` + inner + `"`)
	if err != nil {
		return nil, fmt.Errorf("%.60s has an escape that cannot be read here: write the character itself", quoted)
	}
	return text, nil
}

func notData(node interface{ JS(io.Writer) }) error {
	var code strings.Builder
	node.JS(&code)
	return fmt.Errorf("%.60q is not plain data: the file is never run, so write the value itself", code.String())
}
