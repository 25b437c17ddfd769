package shop;

import acceptancetools.driver.Driver;
import acceptancetools.driver.State;
import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.en.Given;

/** A team's steps and hooks. They print what they did, since each launcher reports in its own way. */
public class Steps {
    private static final State STOCKED = State.of("stocked", cli -> cli.run("touch", "stock").assertSuccess());

    private final Driver cli = Driver.current();

    @Before(value = "@hooks", order = Integer.MIN_VALUE)
    public void first() {
        cli.run("touch", "before");
    }

    @After(value = "@hooks", order = Integer.MIN_VALUE)
    public void last() {
        System.out.println("The last hook sees " + cli.run("sh", "-c", "echo *").stdout());
    }

    @Given("the shop is stocked")
    public void stocked() {
        STOCKED.restoreInto(cli);
    }

    @Given("I run the shop")
    public void run() {
        System.out.println("The shop says " + cli.run("shop").assertSuccess().stdout());
    }

    @Given("nothing is run")
    public void nothing() {
        System.out.println("Nothing was run");
    }
}
