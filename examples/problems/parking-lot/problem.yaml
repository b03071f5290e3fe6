title: Parking lot
languages: [java]
reference: solutions/ParkingLot.java
solutions:
  never-reuses.java: WA
