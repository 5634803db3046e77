"""Whatever order things happen in, the machine keeps the wire in order and comes back."""

import random

import pytest

from neko_satellite.state_machine import AT_REST, Effect, State, StateMachine, Trigger, step


def walk(seed, length=3000):
    choose = random.Random(seed).choice
    machine = StateMachine()
    for _ in range(length):
        trigger = choose(list(Trigger))
        after, effects = step(machine, trigger)
        yield machine, trigger, after, effects
        machine = after


def run(machine, *triggers):
    for trigger in triggers:
        machine, _ = step(machine, trigger)
    return machine


seeds = pytest.mark.parametrize("seed", range(5))


def test_the_walks_try_every_trigger_in_every_state():
    tried = {(before.state, trigger) for seed in range(5) for before, trigger, *_ in walk(seed)}
    assert len(tried) == len(State) * len(Trigger)


@seeds
def test_time_alone_brings_it_to_rest_and_the_next_utterance_starts_a_turn(seed):
    for machine, *_ in walk(seed):
        rested = run(machine, Trigger.TIMED_OUT, Trigger.TIMED_OUT)
        assert rested.state in AT_REST
        ready = run(rested, Trigger.LINKED, Trigger.MICROPHONE_OPENED)
        assert step(ready, Trigger.SPEECH_STARTED)[1] == (Effect.START_RECORDING,)


@seeds
def test_the_state_never_claims_a_microphone_or_a_link_that_it_lacks(seed):
    for machine, *_ in walk(seed):
        if machine.state in (State.LISTENING, State.RECORDING):
            assert machine.microphone_open
        if machine.state is State.IDLE:
            assert not machine.microphone_open
        if machine.state not in AT_REST:
            assert machine.linked


@seeds
def test_every_recording_is_closed_once_before_the_next(seed):
    recording = False
    for _, trigger, after, effects in walk(seed):
        for effect in effects:
            if effect is Effect.START_RECORDING:
                assert not recording
                recording = True
            elif effect is Effect.SUBMIT_RECORDING:
                assert recording
                recording = False
            elif effect is Effect.CANCEL_TURN:
                recording = False
        recording &= trigger is not Trigger.UNLINKED
        assert recording == (after.state is State.RECORDING)


@seeds
def test_sound_never_outlasts_speaking_and_home_assistant_is_told(seed):
    for before, _, after, effects in walk(seed):
        if before.state is State.SPEAKING and after.state is not State.SPEAKING:
            assert Effect.STOP_PLAYBACK in effects
            assert (Effect.REPORT_PLAYED in effects) == after.linked
