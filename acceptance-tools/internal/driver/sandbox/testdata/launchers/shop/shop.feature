Feature: A shop

  @hooks
  Scenario: Between the team's outermost hooks
    Given I run the shop

  Scenario: From a state
    Given the shop is stocked
    And I run the shop

  @plain
  Scenario: Without the driver
    Given nothing is run
