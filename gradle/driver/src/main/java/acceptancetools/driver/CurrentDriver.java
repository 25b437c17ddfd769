package acceptancetools.driver;

import java.nio.file.Path;

/** Hands each call to the sandbox of the calling thread. */
enum CurrentDriver implements Driver {
    INSTANCE;

    @Override
    public Result run(Command command) {
        return pinned().run(command);
    }

    @Override
    public Background start(Command command) {
        return pinned().start(command);
    }

    @Override
    public Path work() {
        return pinned().work();
    }

    @Override
    public Path home() {
        return pinned().home();
    }

    @Override
    public void restore(Path folder) {
        pinned().restore(folder);
    }

    @Override
    public void save(Path folder) {
        pinned().save(folder);
    }

    @Override
    public Driver pinned() {
        return ScenarioScope.current().sandbox();
    }
}
