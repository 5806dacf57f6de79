package venuefile

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"boxoffice/internal/formats/input"
)

// keyChecker finds the keys that a document has no place for. The decoder's
// strict mode would too, but it splits the whole file anew for each one.
type keyChecker struct {
	text         []byte
	offset, line int // of the last unknown key
	problems     input.Problems
}

// place is where a key leads. Its shape is nil if nothing below needs checking.
type place struct {
	name  string
	shape reflect.Type
}

// unknownKeys takes text that has been decoded without error.
func unknownKeys(text []byte) input.Problems {
	checker, top := keyChecker{text: text, line: 1}, place{shape: reflect.TypeFor[document]()}
	var parser unstable.Parser
	parser.Reset(text)
	for section := top; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			checker.check(section, node)
		} else {
			section = checker.follow(top, node)
		}
	}
	return checker.problems
}

func (c *keyChecker) check(at place, node *unstable.Node) {
	if node.Kind == unstable.KeyValue {
		at, node = c.follow(at, node), node.Value()
	}
	for children := node.Children(); at.shape != nil && children.Next(); {
		c.check(at, children.Node())
	}
}

func (c *keyChecker) follow(at place, node *unstable.Node) place {
	for parts := node.Key(); at.shape != nil && parts.Next(); {
		part := parts.Node()
		field, known := at.shape.FieldByNameFunc(func(name string) bool {
			field, _ := at.shape.FieldByName(name)
			return strings.EqualFold(field.Tag.Get("toml"), string(part.Data))
		})
		at.name = strings.TrimPrefix(at.name+"."+string(part.Data), ".")
		if !known {
			c.report(at.name, int(part.Raw.Offset))
			return place{}
		}
		at.shape = tableIn(field.Type)
	}
	return at
}

// tableIn is the table that a field holds one or more of. A value and the prices have no keys of ours.
func tableIn(field reflect.Type) reflect.Type {
	for field.Kind() == reflect.Pointer || field.Kind() == reflect.Slice {
		field = field.Elem()
	}
	if field.Kind() != reflect.Struct || field == reflect.TypeFor[value]() {
		return nil
	}
	return field
}

func (c *keyChecker) report(key string, offset int) {
	c.line, c.offset = c.line+bytes.Count(c.text[c.offset:offset], []byte("\n")), offset
	c.problems.Add(c.line, fmt.Sprintf("line %d", c.line), fmt.Errorf(
		"unknown key %s. Check its spelling, and the [section] it is under, against boxoffice setup --example", input.Quote(key)))
}
