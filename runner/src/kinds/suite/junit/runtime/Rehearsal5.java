package umpire;

import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.*;

/** Compiled and run once, so that the classes which javac and JUnit commonly load are in the archives. */
class Rehearsal5 {
    private List<Integer> numbers;

    @BeforeEach
    void fill() {
        numbers = new ArrayList<>(List.of(2, 1));
    }

    @RepeatedTest(1)
    @DisplayName("passes")
    void passes() {
        assertThrows(IndexOutOfBoundsException.class, () -> numbers.get(2));
    }

    @Test
    void fails() {
        for (int number : numbers) assertEquals("1", "" + number);
    }
}
