blueprint:
  name: "Neko: chat / チャット"
  description: >-
    Passes a webhook's `text` to Neko, and sends the answer back to its `channel`, late answers too.
    Webhook の `text` をねこに渡し、返事を同じ `channel` へ送ります。あとから届く返事も同様です。
  domain: automation
  input:
    webhook_id:
      name: Webhook ID
      description: Whoever knows it can talk to the cat, so make it long. 長くて推測できないものに。
      selector:
        text:
    notify:
      name: Notify action or entity / 通知先
      description: Such as notify.slack. 例 notify.slack
      selector:
        text:
    local_only:
      name: Only from the local network / ローカルネットワークからのみ
      default: true
      selector:
        boolean:

mode: parallel
max: 20
trace:
  stored_traces: 0 # they would keep what was said
triggers:
  - id: message
    trigger: webhook
    webhook_id: !input webhook_id
    allowed_methods: [POST]
    local_only: !input local_only
  - id: late
    trigger: event
    event_type: neko_late_answer
variables:
  notify_input: !input notify
  notify: "{{ notify_input | trim }}"
  # Keeps this automation's channels apart from another's.
  prefix: "{{ this.entity_id }}/"
  body: "{{ trigger.json | default(dict(trigger.data | default({}))) }}"
actions:
  - if: "{{ trigger.id == 'message' }}"
    then:
      # In a mapping, text such as "True" stays text. The bot's own mention, <@U123>, is dropped.
      - variables:
          request: >-
            {% set fields = body if body is mapping else {} %}
            {{ {'prompt': (fields.get('text') or '') | regex_replace('^\\s*<@[^<>]*>') | trim,
                'channel': prefix ~ (fields.get('channel') or '')} }}
      - if: "{{ request.prompt == '' }}"
        then:
          - stop: The webhook's body has no text
            error: true
      - action: neko.ask
        data: "{{ request }}"
        response_variable: reply
      - variables:
          answer: "{{ {'text': reply.speech, 'channel': request.channel[prefix | length:]} }}"
    else:
      - if: "{{ not trigger.event.data.channel.startswith(prefix) }}"
        then:
          - stop: It is for another automation
      - variables:
          answer: >-
            {{ {'text': trigger.event.data.text,
                'channel': trigger.event.data.channel[prefix | length:]} }}
  - condition: "{{ answer.text != '' }}"
  - if: "{{ states[notify] is not none }}"
    then:
      - action: notify.send_message
        target:
          entity_id: "{{ notify }}"
        data: "{{ {'message': answer.text} }}"
    else:
      - action: "{{ notify }}"
        data: >-
          {{ {'message': answer.text, 'target': [answer.channel]} if answer.channel
             else {'message': answer.text} }}
