samples:
  - suite: tests/FirstStepsTest.java
hidden:
  - suite: tests/ParkingLotTest.java
