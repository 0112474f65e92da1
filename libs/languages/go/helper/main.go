// The helper asks Go's own parser and type checker about a fixture. It reads a request from each
// line, and answers with lines of JSON, of which the last is "done".
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"go/build"
	"io"
	"os"
	"runtime/debug"
	"strings"
)

// A refusal ends a request, with a message for the user.
type refusal string

func refuse(format string, values ...any) {
	panic(refusal(fmt.Sprintf(format, values...)))
}

func answer(line []byte, send func(any)) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case refusal:
			send(map[string]refusal{"refusal": problem})
		default:
			panic(problem)
		}
	}()
	var asked request
	if err := json.Unmarshal(line, &asked); err != nil {
		refuse("The request cannot be read: %v", err)
	}
	if asked.Outline != nil {
		send(outlineOf(asked.Outline))
	} else {
		derive(&asked, send)
	}
}

func serve() error {
	input := bufio.NewReader(os.Stdin)
	encoder := json.NewEncoder(os.Stdout)
	send := func(value any) {
		if encoder.Encode(value) != nil {
			os.Exit(1)
		}
	}
	for {
		line, err := input.ReadBytes('\n')
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		answer(line, send)
		send("done")
	}
}

func main() {
	// Most of what is allocated lives to the end of a request, so frequent collection finds little.
	debug.SetGCPercent(200)
	var err error
	switch {
	case len(os.Args) == 1:
		err = serve()
	case os.Args[1] == "tags":
		fmt.Println(strings.Join(build.Default.ToolTags, " "))
	case os.Args[1] == "list" && len(os.Args) > 2:
		err = printListedEdges(os.Args[2], os.Args[3:])
	default:
		err = fmt.Errorf("unknown arguments: %q", os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
