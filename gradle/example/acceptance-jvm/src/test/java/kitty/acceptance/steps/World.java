package kitty.acceptance.steps;

import acceptancetools.driver.Driver;
import acceptancetools.driver.Result;
import acceptancetools.driver.State;
import kitty.acceptance.environment.Mission;

/** What the steps of one scenario share. */
public final class World {
    private final Driver driver = Driver.current();
    private State wanted;
    private boolean used;

    /** The result of the latest When step. */
    Result last;
    String slug;

    /** A sandbox takes one state, so it is restored only when the Given steps have all had their say. */
    void startFrom(String mission, State state) {
        if (used) {
            throw new IllegalStateException("the steps that name a state come before all others");
        }
        slug = mission;
        wanted = state;
    }

    Driver driver() {
        if (!used && wanted != null) {
            wanted.restoreInto(driver);
        }
        used = true;
        return driver;
    }

    Mission mission() {
        return Mission.find(driver(), slug);
    }
}
