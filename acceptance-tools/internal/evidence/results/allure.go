package results

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// allureResult is what is read of a *-result.json.
type allureResult struct {
	// FullName is "path:line".
	FullName    string `json:"fullName"`
	Status      string `json:"status"`
	StartMillis int64  `json:"start"`
}

var errBadFullName = errors.New("its fullName is not path:line")

// ReadAllure reads one *-result.json, which holds one case. Allure has other statuses than Cucumber, so the case's
// status only tells whether it passed.
func ReadAllure(r io.Reader) (Run, error) {
	var result allureResult
	if err := json.UnmarshalRead(r, &result, lenientJSON()); err != nil {
		return Run{}, err
	}
	colon := strings.LastIndexByte(result.FullName, ':')
	if colon < 0 {
		return Run{}, errBadFullName
	}
	line, err := strconv.Atoi(result.FullName[colon+1:])
	if err != nil {
		return Run{}, errBadFullName
	}
	return Run{
		Started: time.UnixMilli(result.StartMillis),
		Cases:   []Case{{Path: result.FullName[:colon], Line: line, Status: statusOf(result.Status)}},
	}, nil
}
