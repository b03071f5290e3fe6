import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParkingLotTest {
    private final ParkingLot lot = new ParkingLot(3);

    @BeforeEach
    void fill() {
        for (int car = 0; car < 3; car++) lot.park();
    }

    @Test
    @DisplayName("a full lot takes no car")
    void full() {
        assertThrows(IllegalStateException.class, lot::park);
    }

    @ParameterizedTest(name = "space {0}")
    @ValueSource(ints = {1, 2, 3})
    @DisplayName("a freed space is used again")
    void reuse(int space) {
        lot.leave(space);
        assertEquals(space, lot.park());
    }

    @ParameterizedTest(name = "space {0}")
    @ValueSource(ints = {0, 4})
    @DisplayName("only a taken space can be left")
    void leaveNothing(int space) {
        assertThrows(IllegalArgumentException.class, () -> lot.leave(space));
    }
}
