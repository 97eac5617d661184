package jsdata

import (
	"math"

	"github.com/tdewolff/parse/v2/js"
)

func mathConstants() map[string]any {
	return map[string]any{"Infinity": math.Inf(1), "Math.PI": math.Pi, "Math.E": math.E, "Math.SQRT2": math.Sqrt2}
}

// calculate applies an operator or a function to numbers.
func (m *module) calculate(whole js.IExpr, operation string, operands ...js.IExpr) (any, error) {
	var numbers []float64
	for _, operand := range operands {
		value, err := m.value(operand)
		if err != nil {
			return nil, err
		}
		number, ok := value.(float64)
		if !ok {
			return nil, notData(whole)
		}
		numbers = append(numbers, number)
	}
	result, ok := 0.0, false
	switch len(numbers) {
	case 1:
		result, ok = ofOne(operation, numbers[0])
	case 2:
		result, ok = ofTwo(operation, numbers[0], numbers[1])
	}
	if !ok {
		return nil, notData(whole)
	}
	return result, nil
}

func ofOne(operation string, x float64) (float64, bool) {
	switch operation {
	case "unary+":
		return x, true
	case "unary-":
		return -x, true
	case "unary~":
		return float64(^toInt32(x)), true
	case "Math.abs":
		return math.Abs(x), true
	case "Math.ceil":
		return math.Ceil(x), true
	case "Math.floor":
		return math.Floor(x), true
	case "Math.round":
		return math.Floor(x + 0.5), true
	case "Math.sqrt":
		return math.Sqrt(x), true
	case "massToSize": // MultiOgarII's file offers it.
		return math.Sqrt(100 * x), true
	}
	return 0, false
}

func ofTwo(operation string, x, y float64) (float64, bool) {
	shift := toInt32(y) & 31
	switch operation {
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "*":
		return x * y, true
	case "/":
		return x / y, true
	case "%":
		return math.Mod(x, y), true
	case "**", "Math.pow":
		return math.Pow(x, y), true
	case "Math.min":
		return min(x, y), true
	case "Math.max":
		return max(x, y), true
	case "<<":
		return float64(toInt32(x) << shift), true
	case ">>":
		return float64(toInt32(x) >> shift), true
	case ">>>":
		return float64(uint32(toInt32(x)) >> shift), true
	case "|":
		return float64(toInt32(x) | toInt32(y)), true
	case "&":
		return float64(toInt32(x) & toInt32(y)), true
	}
	return 0, false
}

// toInt32 wraps a number as JavaScript's bit operators do.
func toInt32(x float64) int32 {
	if wrapped := math.Mod(x, 1<<32); !math.IsNaN(wrapped) {
		return int32(int64(wrapped))
	}
	return 0
}
