Feature: The Java client

  @good
  Scenario: text
    * text arrives intact

  @good
  Scenario: results
    * results are whole

  @good
  Scenario: endings
    * only an exit has an exit code

  @good
  Scenario: background
    * background commands outlive steps
    * a server is left running

  @good @hook
  Scenario: threads
    * other threads need a pinned driver

  @good
  Scenario Outline: parallel <name>
    * <name> is alone in its sandbox while the others run

    Examples:
      | name  |
      | one   |
      | two   |
      | three |

  @keep
  Scenario: passes
    * I run "true"

  @keep
  Scenario: fails
    * a command fails in a folder

  @unnoticed
  Scenario: a server that never started
    * I start "no-such-server"

  @lazy
  Scenario: needs no sandbox
    * no command

  @lazy
  Scenario: needs a sandbox
    * I run "true"

  @killed
  Scenario: the JVM dies
    * a server is left running
    * the JVM is killed
