package glue

import (
	"slices"

	"acceptance/acceptance-tools/internal/base/problem"
	"acceptance/acceptance-tools/internal/suite/java"
)

const outside = "its package is outside the glue"

// annotated gathers the glue that annotations declare in t.
func (r *reader) annotated(t *java.Type) {
	for _, method := range t.Methods {
		why := r.whyIgnored(method)
		for _, annotation := range r.glueAnnotations(method) {
			switch name := r.program.Qualify(t, annotation.Name); {
			case !isOtherGlue(name):
				r.define(t, &Definition{
					Place: placeOf(t, annotation.At), Keyword: "@" + java.SimpleName(annotation.Name),
					Owner: t.Qualified + "." + method.Name, Parameters: len(method.Parameters), Why: why,
				}, annotation.Elements["value"])
			case name == annotationPackage+"ParameterType" && why == "":
				r.annotatedType(method, annotation)
			}
		}
	}
	if r.whyNotScanned(t) == "" {
		r.inheritedGlue(t)
	}
}

// glueAnnotations returns the annotations of a method that mean something to Cucumber, with repeated ones unpacked.
func (r *reader) glueAnnotations(method *java.Method) []java.Annotation {
	var found []java.Annotation
	for _, annotation := range method.Annotations {
		switch name := r.program.Qualify(method.Owner, annotation.Name); {
		case isStepAnnotation(name), isOtherGlue(name), r.isOwnStepAnnotation(r.program.Type(method.Owner, annotation.Name)):
			found = append(found, annotation)
		case isStepContainer(name):
			found = append(found, annotation.Elements["value"].Annotations()...)
		}
	}
	return found
}

func (r *reader) isOwnStepAnnotation(t *java.Type) bool {
	return t != nil && slices.ContainsFunc(t.Annotations, func(meta java.Annotation) bool {
		return r.program.Qualify(t, meta.Name) == annotationPackage+"StepDefinitionAnnotation"
	})
}

func (r *reader) whyIgnored(method *java.Method) string {
	why := r.whyNotScanned(method.Owner)
	if why == "" && !method.Public {
		return "its method is not public"
	}
	return why
}

func (r *reader) whyNotScanned(t *java.Type) string {
	switch {
	case !r.scans(t.File.Package):
		return outside
	case t.Abstract:
		return "its class is abstract or an interface"
	case !t.Public:
		return "its class is not public"
	case t.Outer != nil && !t.Static:
		return "its class is nested and not static"
	}
	return ""
}

// define completes a definition with the value of its pattern, and files it.
func (r *reader) define(scope *java.Type, d *Definition, pattern java.Tokens) {
	var err error
	d.Pattern, err = r.program.String(scope, pattern)
	d.Outside = d.Why == outside
	switch {
	case err == nil && d.Why == "":
		r.Definitions = append(r.Definitions, d)
	case err == nil:
		r.Ignored = append(r.Ignored, d)
	case d.Why == "":
		r.unreadable(d.Place, "the pattern of "+d.Keyword, err)
	}
}

func (r *reader) unreadable(at Place, what string, why error) {
	r.report(at, problem.New(Unreadable, "%s cannot be known from the source: %v", what, why).
		WithHint("write a literal, or a constant whose source is in the folders of step definitions"))
}

func (r *reader) annotatedType(method *java.Method, annotation java.Annotation) {
	at := placeOf(method.Owner, annotation.At)
	if !transformsStrings(method) {
		r.report(at, problem.New(Invalid, "the method of a @ParameterType must take Strings, or one String..., and return a value"))
	}
	var name string
	if written, ok := annotation.Elements["name"]; ok {
		var err error
		if name, err = r.program.String(method.Owner, written); err != nil {
			r.unreadable(at, "the name of @ParameterType", err)
			return
		}
	}
	if name == "" {
		name = method.Name
	}
	r.declareType(method.Owner, at, name, annotation.Elements["value"])
}

func (r *reader) declareType(scope *java.Type, at Place, name string, pattern java.Tokens) {
	value, err := r.program.String(scope, pattern)
	if err != nil {
		r.unreadable(at, "the pattern of {"+name+"}", err)
	}
	r.Types = append(r.Types, ParameterType{at, name, value, err != nil})
}

func transformsStrings(method *java.Method) bool {
	for _, parameter := range method.Parameters {
		if name := java.SimpleName(parameter.Type); name != "String" && (name != "String[]" || len(method.Parameters) > 1) {
			return false
		}
	}
	return len(method.Parameters) > 0 && method.Result != "void" && java.SimpleName(method.Result) != "Void"
}

// inheritedGlue reports a scanned class that inherits an annotated method, at which Cucumber stops.
func (r *reader) inheritedGlue(t *java.Type) {
	lineage := r.program.Lineage(t)
	for i, super := range lineage[1:] {
		for _, method := range super.Methods {
			if reachesSubclass(method) && len(r.glueAnnotations(method)) > 0 && !overridden(method, lineage[:i+1]) {
				r.report(placeOf(t, t.At), problem.New(Invalid,
					"%s inherits the glue method %s.%s, and Cucumber refuses a class that does", t.Name, super.Name, method.Name).
					WithHint("share state and helpers by dependency injection instead of inheritance"))
				return
			}
		}
	}
}

// reachesSubclass reports whether reflection on a public subclass shows the method itself. For most methods of a
// class that is not public it shows a bridge instead, which Cucumber skips.
func reachesSubclass(method *java.Method) bool {
	if method.Owner.Interface {
		return method.Public && !method.Static && !method.Abstract
	}
	return method.Public && !method.Abstract && (method.Owner.Public || method.Static || method.Final)
}

func overridden(method *java.Method, subtypes []*java.Type) bool {
	sameType := func(inherited, own java.Parameter) bool {
		return java.SimpleName(inherited.Type) == java.SimpleName(own.Type) || slices.Contains(method.Owner.TypeParameters, inherited.Type)
	}
	for _, t := range subtypes {
		for _, own := range t.Methods {
			if own.Name == method.Name && slices.EqualFunc(method.Parameters, own.Parameters, sameType) {
				return true
			}
		}
	}
	return false
}
