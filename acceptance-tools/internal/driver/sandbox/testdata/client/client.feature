Feature: The Java client

  @good
  Scenario: text
    * text arrives intact

  @good
  Scenario: results
    * a result has all that the command did
    * the CLI under test gets its variables, and its secret is masked
    * JSON output is parsed

  @good
  Scenario: endings
    * only an exit has an exit code
    * a problem or an interrupt fails the command
    * a senseless command is refused

  @good
  Scenario: background
    * a background command runs until it is stopped
    * a wait for a background command has its limits
    * a server is left running

  @good @hook
  Scenario: threads
    * other threads need a pinned driver
    * a sandbox of one's own is removed when it is closed

  @good
  Scenario Outline: parallel <name>
    * <name> is alone in its sandbox while the others run

    Examples:
      | name  |
      | one   |
      | two   |
      | three |

  @settings
  Scenario Outline: passes with keepSandbox <keep>
    * the property "acceptance.keepSandbox" is "<keep>"
    * I run "true"

    Examples:
      | keep  |
      | true  |
      | false |

  @settings
  Scenario Outline: fails with keepSandbox <keep>
    * the property "acceptance.keepSandbox" is "<keep>"
    * a command fails in a folder

    Examples:
      | keep  |
      | true  |
      | false |

  @settings
  Scenario: a server that never started
    * the property "acceptance.keepSandbox" is "false"
    * I start "no-such-server"

  @settings
  Scenario: needs no sandbox
    * the property "acceptance.cli.dir" is "no-such-folder"

  @settings
  Scenario: needs a sandbox
    * the property "acceptance.cli.dir" is "no-such-folder"
    * I run "true"

  @killed
  Scenario: the JVM dies
    * a server is left running
    * the JVM is killed
