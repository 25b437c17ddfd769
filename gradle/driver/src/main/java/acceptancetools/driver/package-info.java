/**
 * Lets step definitions run commands. Start at {@link acceptancetools.driver.Driver}. These terms are used throughout:
 *
 * <ul>
 *   <li>The <em>binary</em> is {@code acceptance-tools}, which does the work. This client starts it for each call.
 *   <li>A <em>sandbox</em> is a scenario's own git repository, home folder and environment.
 *   <li>A <em>checkpoint</em> is a saved copy of a sandbox, from which other sandboxes are filled.
 *   <li>A <em>builder</em> is the code that brings a sandbox into a {@link acceptancetools.driver.State}.
 *   <li>A <em>pass</em> is a selection of scenarios, such as the gating ones. A <em>run</em> is the JVM that runs them.
 *   <li>The <em>probe</em> finds out, before a pass, which of the tools in {@code acceptance.json} are usable.
 *   <li>The <em>setup file</em>, from {@code gradle acceptanceSetup}, has the settings of a run outside a pass.
 *   <li>A <em>problem</em> is a failure that the binary reports, with a code, a message and perhaps a hint.
 * </ul>
 */
package acceptancetools.driver;
