import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class FirstStepsTest {
    @Test
    @DisplayName("the first car gets space 1")
    void firstCar() {
        ParkingLot lot = new ParkingLot(3);
        assertEquals(1, lot.park(), "the space");
        assertEquals(2, lot.free(), "the free spaces");
    }
}
