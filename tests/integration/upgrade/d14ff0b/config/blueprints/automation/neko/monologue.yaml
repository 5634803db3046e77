blueprint:
  name: "Neko: monologue / 独り言"
  description: >-
    Now and then Neko looks around, and speaks, posts or stays silent.
    ねこがときどき家の様子を見て、独り言を言ったり、投稿したり、黙っていたりします。
  domain: automation
  input:
    shortest:
      name: Shortest interval / 最短の間隔
      default: 15
      selector:
        number: { min: 1, max: 1440, mode: box, unit_of_measurement: min }
    longest:
      name: Longest interval / 最長の間隔
      default: 90
      selector:
        number: { min: 1, max: 1440, mode: box, unit_of_measurement: min }
    channels:
      name: Channels / 伝える先
      default: [voice, social]
      selector:
        select:
          multiple: true
          options:
            - { value: voice, label: Voice / 声 }
            - { value: social, label: "Posts, if an account is added / 投稿（アカウントがある場合）" }
    quiet_start:
      name: Quiet hours begin / 静かにする時間の始まり
      default: "22:00:00"
      selector:
        time:
    quiet_end:
      name: Quiet hours end / 静かにする時間の終わり
      default: "07:00:00"
      selector:
        time:
    occupancy:
      name: Occupancy sensor / 在室センサー
      description: Neko does not speak to an empty room. 誰もいないときは話しません。
      default: ""
      selector:
        entity:
          filter:
            domain: [binary_sensor, input_boolean, person, group, zone]

# One run loops. The triggers only start it when it is not running.
mode: single
max_exceeded: silent
trace:
  stored_traces: 0 # they would keep what was said
triggers:
  - trigger: homeassistant
    event: start
  - trigger: event
    event_type: automation_reloaded
  - trigger: time_pattern
    minutes: 0
variables:
  shortest: !input shortest
  longest: !input longest
actions:
  - delay: 60
  - repeat:
      count: 1000 # Home Assistant takes an endless loop for a mistake
      sequence:
        - repeat:
            sequence:
              - variables:
                  musing: { choice: busy }
              - action: neko.monologue
                continue_on_error: true # while Neko is reloading
                data:
                  channels: !input channels
                  quiet_start: !input quiet_start
                  quiet_end: !input quiet_end
                  occupancy: !input occupancy
                response_variable: musing
              - if: "{{ musing.choice == 'busy' }}"
                then:
                  - delay: 20
            until: "{{ musing.choice != 'busy' or repeat.index >= 45 }}"
        # The power skews it short: 15 to 90 minutes average 36, which is 40 wakes a day.
        - delay: >-
            {% set low, high = [shortest, longest] | sort %}
            {{ (60 * (low + (high - low) * ((range(1001) | random) / 1000) ** 2.5)) | int }}
