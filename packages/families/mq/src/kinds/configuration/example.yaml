apiVersion: mq.aws.upbound.io/v1beta1
kind: Configuration
metadata: {name: jobs}
spec:
  forProvider:
    region: us-east-1
    name: jobs-settings
    description: Expire idle queues
    engineType: ActiveMQ
    engineVersion: "5.18"
    data: |
      <broker xmlns="http://activemq.apache.org/schema/core" schedulePeriodForDestinationPurge="10000">
        <destinationPolicy>
          <policyMap>
            <policyEntries>
              <policyEntry queue="jobs.>" gcInactiveDestinations="true"/>
            </policyEntries>
          </policyMap>
        </destinationPolicy>
      </broker>
