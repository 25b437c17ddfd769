package glue

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"acceptance/acceptance-tools/internal/suite/java"
	"acceptance/acceptance-tools/internal/testkit"
)

func FuzzJava(f *testing.F) {
	for _, file := range txtar.Parse([]byte(testkit.Read(f, "testdata/idioms.txtar"))).Files {
		f.Add(string(file.Data))
	}
	f.Add(`public class A extends B.C implements io.cucumber.java8.En {
		public A() { this(); a(); }
		void a() { a(); Given(,x); }
	}
	class B extends A {}`)
	f.Fuzz(func(t *testing.T, text string) {
		file, mistake := java.Parse("S.java", text)
		if mistake != nil {
			if mistake.Line < 1 || mistake.Column < 1 {
				t.Errorf("%v has no place", mistake)
			}
			return
		}
		r := reader{Glue: &Glue{}}
		r.gather([]*java.File{file})
		for _, d := range r.Definitions {
			if d.Line < 1 || d.Column < 1 || d.Parameters < 0 {
				t.Errorf("impossible: %+v", *d)
			}
		}
	})
}
