// Command parseonly parses and compiles the feature files below a folder on every core, with the Gherkin library as it
// comes, and prints the number of steps. It is the yardstick of the check's speed.
package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	gherkin "github.com/cucumber/gherkin/go/v28"
)

func main() {
	paths := make(chan string, 1024)
	var steps atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for path := range paths {
				steps.Add(countSteps(path))
			}
		})
	}
	must(filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".feature" {
			paths <- path
		}
		return err
	}))
	close(paths)
	workers.Wait()
	fmt.Println(steps.Load())
}

func countSteps(path string) (steps int64) {
	data, err := os.ReadFile(path)
	must(err)
	noID := func() string { return "" }
	document, err := gherkin.ParseGherkinDocument(bytes.NewReader(data), noID)
	must(err)
	for _, pickle := range gherkin.Pickles(*document, path, noID) {
		steps += int64(len(pickle.Steps))
	}
	return steps
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
