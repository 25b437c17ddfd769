package acceptancetools.driver.cucumber;

import io.cucumber.core.backend.HookDefinition;
import io.cucumber.core.backend.SourceReference;
import io.cucumber.core.backend.TestCaseState;
import java.util.Optional;

/**
 * A hook for every scenario, with the lowest order. A subclass also gives its type, without which the JSON report of
 * Cucumber 7.34 leaves the hook out. Cucumber 7.20 lacks that enum and never asks, so no field may hold one.
 */
abstract class OutermostHook implements HookDefinition {
    @Override
    public String getTagExpression() {
        return "";
    }

    @Override
    public int getOrder() {
        return Integer.MIN_VALUE;
    }

    @Override
    public boolean isDefinedAt(StackTraceElement frame) {
        return frame.getClassName().equals(getClass().getName());
    }

    /** Has the form of an annotated method's, which the plugins of IDEs parse. */
    @Override
    public String getLocation() {
        return getClass().getName() + ".execute(" + TestCaseState.class.getName() + ")";
    }

    @Override
    public Optional<SourceReference> getSourceReference() {
        try {
            return Optional.of(SourceReference.fromMethod(getClass().getMethod("execute", TestCaseState.class)));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every hook has this method", e);
        }
    }
}
